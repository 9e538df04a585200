// One picture of a Run. studio/src/engine/frame.ts reads it.
#pragma once

#include <sluice/scene.h>

#include "server/json.h"
#include "server/playback.h"

namespace sluice::server {

/// A reply to the front end: a head, and numbers that would be too slow to read as JSON.
struct Reply {
    Json head;
    std::vector<float> numbers;

    /// The head's length in four bytes, the head padded to a multiple of four, and the numbers.
    [[nodiscard]] std::string bytes() const;
};

/// As an observer, it also notes where items went since the last picture, so that a view can show them on their way.
class Camera final : public Observer {
public:
    explicit Camera(Run& run);

    Reply take(const Playback& playback);
    void on_trace(Tick time, const Element& element, Moment moment, uint64_t item) override;

private:
    void add_elements(const Gauges& gauges);
    void add_trends(const Gauges& gauges);
    void add_movers();
    void add_valves();
    void add_items();
    void add_pose(const Pose& pose);
    void add_whole(uint64_t number);
    [[nodiscard]] Json drawings() const;

    Run& run_;
    std::vector<Holder*> holders_;  // By element index; null for the others.
    std::vector<Element*> moving_;
    std::vector<Element*> drawing_;
    std::vector<const Link*> valves_;
    std::vector<uint32_t> attributes_;
    std::vector<std::pair<uint64_t, uint32_t>> arrivals_;
    std::vector<float> numbers_;
};

}  // namespace sluice::server
