// Jobs that share the time of a few processors.
#pragma once

#include <sluice/element.h>

#include "elements/factory/heap.h"
#include "elements/factory/job.h"

namespace sluice {

/// Stands in for the items' own timers. Its own are the station's, so stops shift them.
class Processors {
public:
    /// `job.left` is what it has to do.
    virtual void add(StationJob& job) = 0;
    /// Sets `job.left`.
    virtual void remove(StationJob& job) = 0;
    /// Gives a job that is done, and still to be removed; or null.
    virtual StationJob* on_timer() = 0;
    virtual void set_count(int32_t count) = 0;
    [[nodiscard]] int32_t count() const { return count_; }

    virtual void reset(int32_t count) = 0;
    virtual void save(Archive& archive) = 0;
    /// After a snapshot is read: `job` had been added.
    virtual void restore(StationJob& job) = 0;
    [[nodiscard]] bool is_sound() const { return !alarm_.pending() || !running_.empty(); }

protected:
    explicit Processors(Element& station) : station_(station), alarm_(station, "processors") {}
    ~Processors() = default;

    struct FinishesFirst {
        bool operator()(const StationJob& a, const StationJob& b) const {
            return std::tie(a.finish, a.fraction, a.turn) < std::tie(b.finish, b.fraction, b.turn);
        }
    };

    /// The time for which the station has run.
    [[nodiscard]] Tick local_time() const { return station_.now() - station_.time_stood(); }
    void set_alarm(Tick delay);

    Element& station_;
    Alarm alarm_;
    int32_t count_ = 0;
    uint64_t turns_ = 0;
    Heap<StationJob, FinishesFirst> running_;
};

/// All jobs advance at one speed, so one clock of work done serves them all.
class EqualShares final : public Processors {
public:
    explicit EqualShares(Element& station) : Processors(station) {}

    void add(StationJob& job) override;
    void remove(StationJob& job) override;
    StationJob* on_timer() override { return &running_.top(); }
    void set_count(int32_t count) override;
    void reset(int32_t count) override;
    void save(Archive& archive) override;
    void restore(StationJob& job) override { running_.push(job); }

private:
    [[nodiscard]] Tick wait_for(const StationJob& job, double slowness) const;
    void catch_up();
    void wind();

    Tick since_ = 0;
    Tick done_ = 0;  // By each job, in whole ticks, which keeps full speed exact.
    double fraction_ = 0;
};

/// Round robin.
class TimeSlices final : public Processors {
public:
    TimeSlices(Element& station, Tick slice) : Processors(station), slice_(slice) {}

    void add(StationJob& job) override;
    void remove(StationJob& job) override;
    StationJob* on_timer() override;
    void set_count(int32_t count) override;
    void reset(int32_t count) override;
    void save(Archive& archive) override;
    void restore(StationJob& job) override;

private:
    struct EarlierTurn {
        bool operator()(const StationJob& a, const StationJob& b) const { return a.turn < b.turn; }
    };

    void line_up(StationJob& job);
    void take_off(StationJob& job);
    void fill();

    Tick slice_;
    Heap<StationJob, EarlierTurn> waiting_;
};

}  // namespace sluice
