// Future events in order of time.
#pragma once

#include <sluice/arena.h>
#include <sluice/timer.h>

#include <cstddef>
#include <vector>

namespace sluice {

/// The nearest events stand in a sorted array, which is all that a small model uses. Later ones wait unsorted in a
/// ring of buckets, and the latest in a heap. The buckets' width follows the model.
///
/// Cancelling only changes the timer: its entry goes stale, and is skipped or purged later. Events at one time come out
/// in no particular order.
class EventList {
public:
    struct Event {
        Tick time;
        Timer* timer;

        [[nodiscard]] bool live() const { return timer->state == Timer::State::listed && timer->time == time; }
    };

    /// A bucket is a list of chunks of this size.
    static constexpr size_t chunk_bytes = 256;

    EventList();
    EventList(const EventList&) = delete;
    EventList& operator=(const EventList&) = delete;
    ~EventList();

    /// `time` must be less than `never`.
    void push(Tick time, Timer& timer) {
        if (!push_if_quick(static_cast<uint64_t>(time), timer)) {
            push_slowly({time, &timer});
        }
    }
    /// The quick half of `push`. It takes no time that is past the limit of the clock.
    [[gnu::always_inline]] bool push_if_quick(uint64_t time, Timer& timer) {
        const Event event{static_cast<Tick>(time), &timer};
        if (time < static_cast<uint64_t>(quick_horizon_)) [[likely]] {
            if (top_ >= near_limit_) [[unlikely]] {
                return false;
            }
            insert_near(event);
            return true;
        }
        const uint64_t index = time >> shift_;
        if (time > last_tick || index - next_bucket_ > ring_mask_) [[unlikely]] {
            return false;
        }
        Bucket& bucket = ring_[index & ring_mask_];
        if (bucket.needs_chunk()) [[unlikely]] {
            return false;
        }
        *bucket.tail++ = event;
        ++far_count_;
        return true;
    }

    /// The earliest event if it is at hand, without the work that `top` may do. Else its time is `never`.
    [[nodiscard]] const Event& peek() const { return *top_; }
    /// The earliest event, which may be stale. Its time is `never` if there is none.
    const Event& top() {
        if (top_ == near_.data() && far_count_ != 0) [[unlikely]] {
            refill();
        }
        return *top_;
    }
    /// Drops what `top` has just given.
    void pop() { --top_; }
    /// Whether another event shares the time of the one that `top` has just given.
    [[nodiscard]] bool top_is_tied() const { return top_[-1].time == top_->time; }
    /// After popping an event at `time`: whether there is another.
    [[nodiscard]] bool next_is_at(Tick time) const { return top_->time == time; }

    /// The timer of the event `distance` places after the next, or null if that is not known yet.
    [[nodiscard]] Timer* upcoming(ptrdiff_t distance) const {
        return top_ - near_.data() > distance ? (top_ - distance)->timer : nullptr;
    }

    /// Call after cancelling a listed timer, so that stale entries cannot pile up.
    void note_cancelled() {
        if (++cancelled_ > size() / 2 + 16) [[unlikely]] {
            rebuild();
        }
    }

    [[nodiscard]] size_t size() const { return near_size() + far_count_; }
    /// Whether a live event is not a background one.
    [[nodiscard]] bool has_foreground() const;
    /// Makes every listed timer idle.
    void clear();

private:
    struct Chunk;
    struct Bucket {
        Event* tail = nullptr;  // The next free entry of the newest chunk, or null.

        [[nodiscard]] bool needs_chunk() const { return reinterpret_cast<uintptr_t>(tail) % chunk_bytes == 0; }
    };

    [[nodiscard]] size_t near_size() const { return static_cast<size_t>(top_ - near_.data()); }

    Event* insert_near(Event event) {
        Event* place = ++top_;
        // Field by field: one wide load of an entry that was just stored in halves would stall.
        for (Tick time = place[-1].time; time < event.time; time = (--place)[-1].time) {
            place->time = time;
            place->timer = place[-1].timer;
        }
        place->time = event.time;
        place->timer = event.timer;
        return place;
    }

    void push_slowly(Event event);
    void add_chunk(Bucket& bucket);
    void drain(Bucket& bucket, std::vector<Event>& into);
    void refill();
    void load_near(const std::vector<Event>& events, Tick start);
    void reserve_near(size_t size, size_t limit);
    void take_all();
    void set_horizon(Tick horizon);
    void retune_if_wasteful();
    void rebuild();
    void tune();

    Event* top_ = nullptr;
    Event* near_limit_ = nullptr;  // Growing past this is a sign that the buckets are too wide.
    Tick quick_horizon_ = too_late;
    Tick horizon_ = never;  // Events before this are in `near_`.
    size_t far_count_ = 0;
    std::vector<Event> near_;  // Latest first, after a sentinel.

    std::vector<Bucket> ring_;
    uint64_t ring_mask_ = 0;
    uint64_t next_bucket_ = 0;
    int shift_ = 0;  // A bucket covers 2^shift_ ticks.
    std::vector<Event> heap_;

    size_t cancelled_ = 0;
    size_t waste_ = 0;  // Steps since the last tuning that a better bucket width would have saved.
    std::vector<Event> scratch_;
    std::vector<uint32_t> bins_;
    Arena arena_;
    Chunk* free_chunks_ = nullptr;
};

}  // namespace sluice
