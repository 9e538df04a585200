#include "elements/factory/processors.h"

#include <algorithm>
#include <cmath>

namespace sluice {

void Processors::set_alarm(Tick delay) {
    if (!alarm_.pending() || station_.run().remaining(alarm_) != delay) {
        station_.restart_timer(alarm_, delay);
    }
}

// Equal shares.

void EqualShares::catch_up() {
    const Tick passed = local_time() - std::exchange(since_, local_time());
    if (running_.empty()) {
        done_ = 0;
        fraction_ = 0;
    } else if (std::cmp_less_equal(running_.size(), count_)) {
        done_ += passed;
    } else {
        fraction_ += static_cast<double>(passed) * count_ / static_cast<double>(running_.size());
        const auto whole = static_cast<Tick>(fraction_);
        done_ += whole;
        fraction_ -= static_cast<double>(whole);
    }
}

Tick EqualShares::wait_for(const StationJob& job, double slowness) const {
    if (job.finish == never) {
        return never;
    }
    const Tick whole = job.finish - done_;
    if (slowness == 1 && job.fraction == fraction_) {
        return std::max<Tick>(whole, 0);
    }
    const double work = static_cast<double>(whole) + job.fraction - fraction_;
    // Times are rounded to ticks, so less than one of work is none.
    return work < 0.5 ? 0 : round_ticks(work * slowness);
}

void EqualShares::wind() {
    const double slowness = std::max(1.0, static_cast<double>(running_.size()) / count_);
    set_alarm(running_.empty() ? never : wait_for(running_.top(), slowness));
}

void EqualShares::add(StationJob& job) {
    catch_up();
    job.finish = after(done_, job.left);
    job.fraction = fraction_;
    job.turn = ++turns_;
    running_.push(job);
    wind();
}

void EqualShares::remove(StationJob& job) {
    catch_up();
    job.left = wait_for(job, 1);
    running_.remove(job);
    wind();
}

void EqualShares::set_count(int32_t count) {
    if (count != count_) {
        catch_up();
        count_ = count;
        wind();
    }
}

void EqualShares::reset(int32_t count) {
    count_ = count;
    turns_ = 0;
    running_.clear();
    catch_up();
}

void EqualShares::save(Archive& archive) {
    archive.within("count", count_, 0, Holder::unlimited);
    archive("turns", turns_);
    archive.within("since", since_, 0, station_.now());
    archive.within("done", done_, 0, station_.now());
    archive.within("fraction", fraction_, 0, 1);
}

// Time slices. While a job is served, `finish` is the end of its slice and `left` is what it will then have to do.

void TimeSlices::line_up(StationJob& job) {
    job.served = false;
    job.turn = ++turns_;
    waiting_.push(job);
}

void TimeSlices::take_off(StationJob& job) {
    running_.remove(job);
    job.left = after(job.left, std::max<Tick>(0, job.finish - local_time()));
}

void TimeSlices::fill() {
    while (!waiting_.empty() && std::cmp_less(running_.size(), count_)) {
        StationJob& job = waiting_.top();
        waiting_.remove(job);
        const Tick slice = std::min(slice_, job.left);
        job.served = true;
        job.left -= job.left == never ? 0 : slice;
        job.finish = after(local_time(), slice);
        job.fraction = 0;
        running_.push(job);
    }
    set_alarm(running_.empty() ? never : std::max<Tick>(0, running_.top().finish - local_time()));
}

void TimeSlices::add(StationJob& job) {
    line_up(job);
    fill();
}

void TimeSlices::remove(StationJob& job) {
    if (job.served) {
        take_off(job);
    } else {
        waiting_.remove(job);
    }
    fill();
}

StationJob* TimeSlices::on_timer() {
    StationJob& job = running_.top();
    if (job.left == 0) {
        return &job;
    }
    take_off(job);
    add(job);
    return nullptr;
}

void TimeSlices::set_count(int32_t count) {
    count_ = count;
    if (std::cmp_greater(running_.size(), count_)) {
        std::vector<StationJob*> served = running_.entries();
        std::ranges::sort(served, {}, &StationJob::turn);
        for (StationJob* job : std::span(served).subspan(static_cast<size_t>(count_))) {
            take_off(*job);
            job->served = false;
            waiting_.push(*job);  // With the turn that it had, so it goes on first.
        }
    }
    if (!waiting_.empty()) {
        fill();
    }
}

void TimeSlices::reset(int32_t count) {
    count_ = count;
    turns_ = 0;
    running_.clear();
    waiting_.clear();
}

void TimeSlices::save(Archive& archive) {
    archive.within("count", count_, 0, Holder::unlimited);
    archive("turns", turns_);
}

void TimeSlices::restore(StationJob& job) {
    if (job.served) {
        running_.push(job);
    } else {
        waiting_.push(job);
    }
}

}  // namespace sluice
