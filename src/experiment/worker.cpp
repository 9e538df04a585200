#include "experiment/worker.h"

#include <sluice/holder.h>

namespace sluice {
namespace {

/// Few enough to notice a cancel at once, and enough for looking to cost nothing.
constexpr uint64_t instants_between_looks = 2048;
/// Long enough that threads seldom meet at the relay's lock.
constexpr auto batch_time = std::chrono::milliseconds(1);
/// Few enough to stay in the processor's cache.
constexpr size_t rows_between_drains = 4096;

}  // namespace

void Worker::work() noexcept {
    try {
        uint64_t size = 1;
        while (!batch_.last && relay_.claim(batch_, size)) {
            const auto started = std::chrono::steady_clock::now();
            fill_batch();
            const bool quick = std::chrono::steady_clock::now() - started < batch_time;
            const uint64_t done = batch_.end - batch_.begin;
            size = quick ? 2 * done : (done + 1) / 2;
            relay_.submit(batch_);
        }
    } catch (...) {
        relay_.abort(std::current_exception());
    }
}

void Worker::fill_batch() {
    try {
        for (uint64_t index = batch_.begin; index < batch_.end && !batch_.last; ++index) batch_.last = !run_one(index);
    } catch (const Relay::Abandoned&) {
        batch_.last = true;
    } catch (...) {
        batch_.last = true;
        batch_.error = std::current_exception();
    }
}

bool Worker::run_one(uint64_t index) {
    if (!relay_.needs(index)) return false;
    if (!run_) {
        run_ = model_.make_run();
        if (options_.on_records || options_.on_trace) run_->observe(this, static_cast<bool>(options_.on_trace));
    }
    const uint64_t seed = options_.seed.value_or(model_.seed());
    if (options_.start) {
        options_.start(*run_, seed, options_.first_replication + index);
    } else {
        run_->reset(seed, options_.first_replication + index);
    }
    while (run_->advance(never, instants_between_looks)) {
        if (!relay_.needs(index)) return false;
        const Tick until = run_->settings().until;
        const double part = until == never || until == 0 ? 0 : to_units(run_->now()) / to_units(until);
        progress_.store(static_cast<double>(finished()) + part, std::memory_order_relaxed);
    }
    last_name_ = &before_first_;
    reporting_ = true;
    run_->report(*this);
    reporting_ = false;
    batch_.end_times.push_back(run_->now());
    finished_.store(finished() + 1, std::memory_order_relaxed);
    progress_.store(static_cast<double>(finished()), std::memory_order_relaxed);
    return true;
}

bool Worker::begin(std::string_view owner, const Element* element) {
    if (!selection_.wants_all()) {
        full_name_.assign(owner).append(owner.empty() ? "" : ".");
        prefix_length_ = full_name_.size();
        share_ = selection_.share_of(full_name_);
        if (share_ == Selection::Share::none) return false;
    }
    drain_now_and_then();
    if (element != nullptr && owner == element->name()) {
        const ElementType& type = element->type();
        const bool bounded =
            type.traits.holds_items && static_cast<const Holder*>(element)->capacity() != Holder::unlimited;
        batch_.groups.push_back({element->name(), &type, element->index(), 0, bounded});
    } else {
        batch_.groups.push_back({next_name(owner).text, nullptr, Batch::Group::no_element, 0, false});
    }
    return true;
}

void Worker::add(std::string_view name, double value, Absent absent) {
    Batch::Group& group = batch_.groups.back();
    if (options_.keep != nullptr && group.type != nullptr && !options_.keep(*group.type, name)) return;
    if (share_ != Selection::Share::all) {
        full_name_.resize(prefix_length_);
        if (!selection_.wants(full_name_.append(name))) return;
    }
    batch_.values.push_back({&next_name(name), value, absent == Absent::zero});
    ++group.values;
    ++added_;
}

void Worker::on_record(Tick time, std::string_view name, double value) {
    if (!options_.on_records) return;
    const bool plain = kind_of(value) == ValueKind::number || kind_of(value) == ValueKind::unset;
    const std::string* text = plain ? nullptr : &keep(run_->describe(value)).text;
    batch_.records.push_back({run_->replication(), time, name, value, text});
    ++added_;
    if (!reporting_) drain_now_and_then();
}

void Worker::on_trace(Tick time, const Element& element, Moment moment, uint64_t item) {
    batch_.trace.push_back({run_->replication(), time, element.name(), item, moment});
    ++added_;
    drain_now_and_then();
}

void Worker::drain_now_and_then() {
    if (added_ < rows_between_drains) return;
    added_ = 0;
    relay_.drain(batch_);
}

Batch::Name& Worker::next_name(std::string_view text) {
    Batch::Name*& guess = last_name_->next;
    if (guess == nullptr || guess->text != text) guess = &keep(text);
    last_name_ = guess;
    return *guess;
}

Batch::Name& Worker::keep(std::string_view text) {
    if (const auto found = name_index_.find(text); found != name_index_.end()) return *found->second;
    Batch::Name& name = names_.emplace_back(Batch::Name{std::string(text)});
    name_index_.emplace(name.text, &name);
    return name;
}

}  // namespace sluice
