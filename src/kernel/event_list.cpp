#include <sluice/event_list.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace sluice {
namespace {

using Event = EventList::Event;

/// Up to this many events, the sorted array alone is fastest.
constexpr size_t few_events = 24;
constexpr size_t chunks_per_block = 64;

constexpr auto is_later = [](const Event& a, const Event& b) { return a.time > b.time; };

/// Bigger buckets make insertions into the current one dearer, and smaller ones make the ring too big for the cache.
size_t events_per_bucket(size_t events) {
    return std::clamp<size_t>(std::max(static_cast<size_t>(std::sqrt(static_cast<double>(events))), events / 128), 8,
                              4096);
}

/// The mean gap between the nearest events. It looks further while those all tie.
double mean_gap(std::vector<Event>& events, size_t sample) {
    const Tick first = std::ranges::min(events, {}, &Event::time).time;
    for (const size_t rank : {std::min(sample, events.size() / 2), events.size() / 2, events.size() - 1}) {
        std::ranges::nth_element(events, events.begin() + static_cast<ptrdiff_t>(rank), {}, &Event::time);
        if (events[rank].time > first) {
            return static_cast<double>(events[rank].time - first) / static_cast<double>(rank);
        }
    }
    return 0;
}

}  // namespace

/// Aligned to its size, so that an entry's address tells which chunk it is in, and whether that is full.
struct alignas(EventList::chunk_bytes) EventList::Chunk {
    Chunk* older;
    alignas(sizeof(Event)) std::array<Event, chunk_bytes / sizeof(Event) - 1> events;

    static size_t offset(const Event* event) { return reinterpret_cast<uintptr_t>(event) % chunk_bytes; }
    static Chunk* of(Event* event) { return reinterpret_cast<Chunk*>(reinterpret_cast<char*>(event) - offset(event)); }
};

EventList::EventList() { reserve_near(0, few_events); }

EventList::~EventList() = default;

void EventList::reserve_near(size_t size, size_t limit) {
    const size_t room = std::max(size, limit) + 2;
    if (near_.size() < room) {
        near_.resize(2 * room, {never, nullptr});
    }
    top_ = near_.data() + size;
    near_limit_ = near_.data() + limit;
}

void EventList::set_horizon(Tick horizon) {
    horizon_ = horizon;
    quick_horizon_ = std::min(horizon, too_late);
}

[[gnu::noinline]] void EventList::push_slowly(Event event) {
    if (event.time < horizon_) {
        reserve_near(near_size(), static_cast<size_t>(near_limit_ - near_.data()));
        waste_ += static_cast<size_t>(top_ + 1 - insert_near(event));
    } else if (const uint64_t bucket = static_cast<uint64_t>(event.time) >> shift_;
               bucket - next_bucket_ < ring_.size()) [[likely]] {
        Bucket& into = ring_[bucket & ring_mask_];
        if (into.needs_chunk()) {
            add_chunk(into);
        }
        *into.tail++ = event;
        ++far_count_;
        return;
    } else {
        heap_.push_back(event);
        std::ranges::push_heap(heap_, is_later);
        ++far_count_;
        ++waste_;
    }
    retune_if_wasteful();
}

/// A rebuild costs about as much as was wasted, so the total stays in proportion whatever the model does.
void EventList::retune_if_wasteful() {
    if (waste_ > 4 * size() + 64) {
        rebuild();
    }
}

void EventList::add_chunk(Bucket& bucket) {
    if (free_chunks_ == nullptr) {
        Chunk* block = arena_.make_array<Chunk>(chunks_per_block);
        for (size_t i = 0; i < chunks_per_block; ++i) {
            block[i].older = std::exchange(free_chunks_, block + i);
        }
    }
    Chunk* chunk = std::exchange(free_chunks_, free_chunks_->older);
    prefetch_lines<1>(free_chunks_);
    chunk->older = bucket.tail != nullptr ? Chunk::of(bucket.tail - 1) : nullptr;
    bucket.tail = chunk->events.data();
}

void EventList::drain(Bucket& bucket, std::vector<Event>& into) {
    if (bucket.tail == nullptr) {
        return;
    }
    Event* end = std::exchange(bucket.tail, nullptr);
    for (Chunk* chunk = Chunk::of(end - 1); chunk != nullptr;) {
        prefetch_lines<chunk_bytes / 64>(chunk->older);
        into.insert(into.end(), chunk->events.data(), end);
        Chunk* older = std::exchange(chunk->older, free_chunks_);
        free_chunks_ = std::exchange(chunk, older);
        end = older != nullptr ? older->events.data() + older->events.size() : nullptr;
    }
}

void EventList::refill() {
    retune_if_wasteful();
    while (near_size() == 0 && far_count_ != 0) {
        if (far_count_ == heap_.size()) {
            next_bucket_ = static_cast<uint64_t>(heap_.front().time) >> shift_;
        }
        const Tick start = static_cast<Tick>(next_bucket_ << shift_);
        scratch_.clear();
        drain(ring_[next_bucket_ & ring_mask_], scratch_);
        set_horizon(static_cast<Tick>(++next_bucket_ << shift_));
        while (!heap_.empty() && heap_.front().time < horizon_) {
            std::ranges::pop_heap(heap_, is_later);
            scratch_.push_back(heap_.back());
            heap_.pop_back();
        }
        far_count_ -= scratch_.size();
        waste_ += static_cast<size_t>(scratch_.size() < 2);
        if (!scratch_.empty()) {
            load_near(scratch_, start);
        }
    }
}

/// Sorts one bucket by counting: times are spread about evenly in it, so few are left out of order.
void EventList::load_near(const std::vector<Event>& events, Tick start) {
    reserve_near(events.size(), static_cast<size_t>(near_limit_ - near_.data()));
    const int bits = std::min(shift_, static_cast<int>(std::bit_width(events.size())) + 1);
    const auto bin_of = [start, down = shift_ - bits](const Event& event) { return (event.time - start) >> down; };
    bins_.assign(size_t{1} << bits, 0);
    uint32_t fullest = 0;
    for (const Event& event : events) {
        fullest = std::max(fullest, ++bins_[bin_of(event)]);
    }
    auto place = static_cast<uint32_t>(events.size());
    for (uint32_t& bin : bins_) {
        place -= std::exchange(bin, place);
    }
    for (const Event& event : events) {
        near_[bins_[bin_of(event)]--] = event;
    }
    if (fullest > few_events) {
        std::sort(near_.data() + 1, top_ + 1, is_later);
        return;
    }
    const Event* const last = top_;
    for (top_ = near_.data() + 1; top_ != last;) {
        insert_near(top_[1]);
    }
}

/// Empties the list into `scratch_`, leaving out stale and repeated entries. The timers taken are left idle.
void EventList::take_all() {
    scratch_.assign(near_.data() + 1, top_ + 1);
    scratch_.insert(scratch_.end(), heap_.begin(), heap_.end());
    for (size_t i = 0; i < ring_.size() && far_count_ != 0; ++i) {
        drain(ring_[i], scratch_);
    }
    size_t kept = 0;
    for (const Event& event : scratch_) {
        if (event.live()) {
            event.timer->state = Timer::State::idle;
            scratch_[kept++] = event;
        }
    }
    scratch_.resize(kept);
    heap_.clear();
    far_count_ = cancelled_ = waste_ = 0;
    set_horizon(never);
    reserve_near(0, few_events);
}

void EventList::clear() { take_all(); }

[[gnu::noinline]] void EventList::rebuild() {
    take_all();
    if (scratch_.size() > few_events * 2 / 3) {
        tune();
    }
    for (const Event& event : scratch_) {
        event.timer->state = Timer::State::listed;
        waste_ = 0;  // No rebuild may start inside this one.
        push(event.time, *event.timer);
    }
    waste_ = 0;
}

void EventList::tune() {
    const size_t per_bucket = events_per_bucket(scratch_.size());
    const double width = mean_gap(scratch_, 8 * per_bucket) * static_cast<double>(per_bucket);
    shift_ = std::clamp(std::ilogb(std::max(width * 1.4, 1.0)), 0, 56);
    ring_.assign(std::bit_ceil(8 * scratch_.size() / per_bucket + 32), {});
    ring_mask_ = ring_.size() - 1;
    next_bucket_ = static_cast<uint64_t>(std::ranges::min(scratch_, {}, &Event::time).time) >> shift_;
    set_horizon(static_cast<Tick>(next_bucket_ << shift_));
    reserve_near(0, 3 * per_bucket);
}

bool EventList::has_foreground() const {
    const auto any_in = [](const Event* first, const Event* end) {
        return std::any_of(first, end, [](const Event& event) { return event.live() && !event.timer->background; });
    };
    if (any_in(near_.data() + 1, top_ + 1) || any_in(heap_.data(), heap_.data() + heap_.size())) {
        return true;
    }
    for (size_t i = 0; i < ring_.size() && far_count_ != heap_.size(); ++i) {
        Event* end = ring_[(next_bucket_ + i) & ring_mask_].tail;
        while (end != nullptr) {
            const Chunk* chunk = Chunk::of(end - 1);
            if (any_in(chunk->events.data(), end)) {
                return true;
            }
            end = chunk->older != nullptr ? chunk->older->events.data() + chunk->older->events.size() : nullptr;
        }
    }
    return false;
}

}  // namespace sluice
