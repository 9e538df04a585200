// `x.location.x` and the like.
#include <algorithm>
#include <array>

#include "elements/space/body.h"

namespace sluice {
namespace {

class Coordinate final : public Op, public Motion {
public:
    Coordinate(Body& body, int axis) : body_(body), axis_(axis) {}

    double eval(Frame& frame) const override { return at(frame.now); }

    Range range(Frame& frame, Tick until) const override {
        constexpr double anywhere = std::numeric_limits<double>::infinity();
        Range range{at(frame.now), at(frame.now)};
        const auto take = [&](double x) { range = {std::min(range.low, x), std::max(range.high, x)}; };
        for (Tick time = frame.now; body_.carrier != nullptr && time < until;) {
            const Spatial& motion = *body_.carrier->spatial;
            const std::optional<Glide> glide = motion.glide(time);
            if (!glide && until - time > motion.check_interval()) {
                return {-anywhere, anywhere};
            }
            const Tick end = glide ? std::clamp(glide->until, time + 1, until) : until;
            if (glide && glide->acceleration[axis_] != 0) {
                const double turning = -glide->velocity[axis_] / glide->acceleration[axis_];
                if (turning > 0 && turning < to_units(end - time)) {
                    take(at(time) + glide->velocity[axis_] * turning / 2);
                }
            }
            take(at(end - 1));  // What it carries may swing round at the end.
            take(at(time = end));
        }
        return range;
    }

    [[nodiscard]] Tick known_until() const override { return never; }

private:
    [[nodiscard]] double at(Tick time) const {
        const Tick now = body_.element.now();
        return (time <= now ? body_.pose() : body_.pose_at(time)).position[axis_];
    }

    Body& body_;
    int axis_;
};

}  // namespace

void list_location(Element& element, Figures& figures) {
    constexpr std::array<std::string_view, 3> names{"location.x", "location.y", "location.z"};
    for (int axis = 0; axis < 3; ++axis) {
        if (figures.wants(names.at(axis))) {
            Body& body = body_of(element);
            const auto* coordinate = figures.arena().make<Coordinate>(body, axis);
            figures.take({.read = coordinate, .topic = &body.moves, .motion = coordinate});
        }
    }
}

}  // namespace sluice
