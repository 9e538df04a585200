#include <sluice/event_list.h>
#include <sluice/random.h>

#include <gtest/gtest.h>

#include <functional>
#include <set>
#include <vector>

namespace sluice {
namespace {

using DrawDelay = std::function<Tick(Stream&)>;

/// Holds timers in an EventList and in a std::set, and checks that both give the same times.
class ListAndSet {
public:
    ListAndSet(size_t timers, DrawDelay delay) : timers_(timers), delay_(std::move(delay)) {
        stream_.seed(1, 1, timers);
    }

    void exercise(int steps) {
        for (Timer& timer : timers_) {
            schedule(timer);
        }
        for (int step = 0; step < steps; ++step) {
            if (stream_.below(4) == 0) {
                Timer& timer = timers_[stream_.below(timers_.size())];
                expected_.erase({timer.time, &timer});
                timer.state = Timer::State::idle;
                list_.note_cancelled();
                schedule(timer);
            }
            schedule(pop());
            ASSERT_LE(list_.size(), 2 * timers_.size() + 64) << "stale entries pile up";
        }
        while (!expected_.empty()) {
            pop();
        }
        EXPECT_FALSE(list_.has_foreground());
    }

private:
    void schedule(Timer& timer) {
        timer.time = after(now_, delay_(stream_));
        timer.state = Timer::State::listed;
        list_.push(timer.time, timer);
        expected_.emplace(timer.time, &timer);
    }

    Timer& pop() {
        while (!list_.top().live()) {
            list_.pop();
        }
        Timer& timer = *list_.top().timer;
        list_.pop();
        EXPECT_EQ(timer.time, expected_.begin()->first);
        expected_.erase({timer.time, &timer});
        timer.state = Timer::State::idle;
        now_ = timer.time;
        return timer;
    }

    std::vector<Timer> timers_;
    DrawDelay delay_;
    Stream stream_;
    EventList list_;
    std::set<std::pair<Tick, Timer*>> expected_;
    Tick now_ = 0;
};

void exercise_all_sizes(const DrawDelay& delay) {
    for (const size_t timers : {1, 2, 15, 30, 400, 6000}) {
        ListAndSet(timers, delay).exercise(15'000);
    }
}

TEST(EventList, OrdersSpreadTimes) {
    exercise_all_sizes([](Stream& stream) { return to_ticks(stream.exponential()); });
}

TEST(EventList, OrdersTimesThatMostlyTie) {
    exercise_all_sizes([](Stream& stream) { return static_cast<Tick>(stream.below(3)) * ticks_per_unit; });
}

TEST(EventList, OrdersTimesOfEveryScale) {
    exercise_all_sizes([](Stream& stream) { return Tick{1} << stream.below(48); });
}

TEST(EventList, OrdersTimesAtTheLimitOfTheClock) {
    exercise_all_sizes([](Stream& stream) { return static_cast<Tick>(stream.below(last_tick / 50)); });
}

}  // namespace
}  // namespace sluice
