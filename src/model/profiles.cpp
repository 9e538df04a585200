#include "model/profiles.h"

#include "model/read_schedule.h"

namespace sluice {
namespace {

/// Its value depends on the time alone. The timer is only there to wake those who watch it.
class Profile final : public Actor, public Op {
public:
    Profile(Run& run, std::string_view name, std::unique_ptr<Schedule> schedule)
        : run_(run), name_(name), schedule_(std::move(schedule)), stretch_(schedule_->at(0)) {
        timer_.owner = this;
        timer_.phase = Phase::profile;
        timer_.background = schedule_->repeats();
    }

    double eval(Frame& frame) const override {
        if (frame.now < stretch_.from || frame.now >= stretch_.until) [[unlikely]] {
            return schedule_->at(frame.now).value;
        }
        return stretch_.value;
    }

    void reset() {
        timer_.state = Timer::State::idle;
        advance();
    }
    void save(Archive& archive) {
        archive(name_, timer_);
        if (archive.loading()) {
            // A fork may have changed the schedule.
            stretch_ = schedule_->at(run_.now());
            if (timer_.state != Timer::State::due) {
                run_.cancel(timer_);
                run_.schedule(timer_, stretch_.until, timer_.order);
            }
        }
    }
    Symbol symbol() {
        return {.kind = Symbol::Kind::profile, .op = this, .topic = &changes_, .repeats = schedule_->repeats()};
    }

private:
    void on_timer(Timer& /*timer*/) override {
        advance();
        changes_.notify();
    }
    void advance() {
        stretch_ = schedule_->at(run_.now());
        run_.schedule(timer_, stretch_.until);
    }

    Run& run_;
    std::string_view name_;
    std::unique_ptr<Schedule> schedule_;
    Stretch stretch_;
    Timer timer_;
    Topic changes_;
};

class Profiles final : public Service {
public:
    explicit Profiles(Run& run) : run_(run) {}

    Profile& add(std::string_view name, std::unique_ptr<Schedule> schedule) {
        return profiles_.emplace_back(run_, name, std::move(schedule));
    }

private:
    [[nodiscard]] std::string_view name() const override { return "profiles"; }
    void reset() override {
        for (Profile& profile : profiles_) {
            profile.reset();
        }
    }
    void save(Archive& archive) override {
        for (Profile& profile : profiles_) {
            profile.save(archive);
        }
    }

    Run& run_;
    std::deque<Profile> profiles_;
};

}  // namespace

Symbol add_profile(Load& load, std::string_view name, const Setup& setup) {
    std::unique_ptr<Schedule> schedule = read_schedule(load, setup.with_fields(Model::profile_properties()));
    if (!schedule) {
        return {.kind = Symbol::Kind::broken};
    }
    return load.run.service<Profiles>().add(name, std::move(schedule)).symbol();
}

}  // namespace sluice
