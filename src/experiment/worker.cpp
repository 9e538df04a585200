#include "experiment/worker.h"

#include <sluice/holder.h>
#include <sluice/pairs.h>

#include "experiment/batch_means.h"
#include "experiment/curves.h"

namespace sluice {
namespace {

/// Few enough to notice a cancel at once, and enough for looking to cost nothing.
constexpr uint64_t instants_between_looks = 2048;
/// Few enough to stay in the processor's cache.
constexpr size_t rows_between_drains = 4096;

}  // namespace

bool Worker::run_all(Batch& batch) {
    batch_ = &batch;
    for (index_ = batch.begin; index_ < batch.end; ++index_) {
        if (!run_one()) return false;
    }
    return true;
}

bool Worker::run_one() {
    if (!taker_.needs(index_)) return false;
    if (!run_) run_ = model_.make_run();
    prepare_to_observe();
    const uint64_t seed = options_.seed.value_or(model_.seed());
    if (options_.start) {
        options_.start(*run_, seed, options_.first_replication + index_);
    } else {
        run_->reset(seed, options_.first_replication + index_);
    }
    for (unsigned part = 1; means_ != nullptr && part < options_.batches; ++part) {
        if (!advance_to(means_->end_of(part))) return false;
        if (!run_->over()) means_->note(*run_);
    }
    if (!advance_to(never)) return false;

    last_name_ = &before_first_;
    histograms_ = 0;
    samples_.assign(options_.sampled.size(), undefined);
    run_->report(*this);
    reporting_ = false;
    batch_->end_times.push_back(run_->now());
    batch_->samples.insert(batch_->samples.end(), samples_.begin(), samples_.end());
    show_progress(1, 0);
    return true;
}

void Worker::prepare_to_observe() {
    drawing_ = options_.charts && index_ < CurveKeeper::most_replications;
    const bool observing = options_.on_records || options_.on_trace || drawing_;
    if (observing != run_->recording()) run_->observe(observing ? this : nullptr, static_cast<bool>(options_.on_trace));
    if (!options_.charts || index_ != 0) return;
    for (const Run::Identity& each : run_->elements()) {
        auto* source = dynamic_cast<PairSource*>(each.element);
        if (source == nullptr) continue;
        source->on_pair = [this, name = each.name](Tick time, double simulated, double observed) {
            if (index_ != 0) return;
            add_point(name, Outcome::Curve::Role::simulated, time, simulated);
            add_point(name, Outcome::Curve::Role::observed, time, observed);
        };
    }
}

bool Worker::advance_to(Tick time) {
    while (run_->advance(time, instants_between_looks) && run_->now() < time) {
        if (!taker_.needs(index_)) return false;
        const Tick until = run_->settings().until;
        show_progress(0, until == never || until == 0 ? 0 : to_units(run_->now()) / to_units(until));
    }
    return true;
}

bool Worker::begin(std::string_view owner, const Element* element) {
    if (!selection_.wants_all() || !samples_.empty()) {
        full_name_.assign(owner).append(owner.empty() ? "" : ".");
        prefix_length_ = full_name_.size();
        share_ = selection_.share_of(full_name_);
        if (share_ == Selection::Share::none) return false;
        sampled_here_.clear();
        for (size_t i = 0; i < samples_.size(); ++i) {
            if (options_.sampled[i].starts_with(full_name_)) sampled_here_.push_back(i);
        }
    }
    reporting_ = false;
    drain_now_and_then();
    reporting_ = true;
    if (element != nullptr && owner == element->name()) {
        const ElementType& type = element->type();
        const bool bounded =
            type.traits.holds_items && static_cast<const Holder*>(element)->capacity() != Holder::unlimited;
        batch_->groups.push_back({element->name(), &type, element->index(), 0, bounded});
    } else {
        batch_->groups.push_back({next_name(owner).text, nullptr, Batch::Group::no_element, 0, false});
    }
    return true;
}

void Worker::add(std::string_view name, double value, Absent absent) {
    Batch::Group& group = batch_->groups.back();
    if (options_.keep != nullptr && group.type != nullptr && !options_.keep(*group.type, name)) return;
    if (share_ != Selection::Share::all) {
        full_name_.resize(prefix_length_);
        if (!selection_.wants(full_name_.append(name))) return;
    }
    for (const size_t i : sampled_here_) {
        if (std::string_view(options_.sampled[i]).substr(prefix_length_) == name) samples_[i] = value;
    }
    batch_->values.push_back({&next_name(name), value, absent == Absent::zero});
    ++group.values;
    ++added_;
}

void Worker::add_distribution(std::string_view name, const Tally& tally) {
    if (!options_.charts || tally.count() == 0 || ++histograms_ > CurveKeeper::most_histograms) return;
    std::string full(batch_->groups.back().owner);
    full.append(full.empty() || name.empty() ? "" : ".").append(name);
    batch_->histograms.push_back({std::move(full), tally.bins()});
    batch_->bins += batch_->histograms.back().bins.size();
    added_ += batch_->histograms.back().bins.size();
}

void Worker::on_record(Tick time, std::string_view name, double value) {
    const bool plain = kind_of(value) == ValueKind::number || kind_of(value) == ValueKind::unset;
    const auto is_this = [&](const NamedTally& tally) { return tally.name.data() == name.data(); };
    if (drawing_ && plain && std::ranges::none_of(run_->tallies(), is_this)) {
        add_point(name, Outcome::Curve::Role::watched, time, value);
    }
    if (!options_.on_records) return;
    const std::string* text = plain ? nullptr : &names_.keep(run_->describe(value)).text;
    batch_->records.push_back({run_->replication(), time, name, value, text});
    ++added_;
    drain_now_and_then();
}

void Worker::add_point(std::string_view name, Outcome::Curve::Role role, Tick time, double value) {
    batch_->points.push_back({name, role, static_cast<uint32_t>(index_), time, value});
    ++added_;
    drain_now_and_then();
}

void Worker::on_trace(Tick time, const Element& element, Moment moment, uint64_t item) {
    batch_->trace.push_back({run_->replication(), time, element.name(), item, moment});
    ++added_;
    drain_now_and_then();
}

void Worker::drain_now_and_then() {
    if (added_ < rows_between_drains || reporting_) return;
    added_ = 0;
    taker_.drain(*batch_);
}

Batch::Name& Worker::next_name(std::string_view text) {
    Batch::Name*& guess = last_name_->next;
    if (guess == nullptr || guess->text != text) guess = &names_.keep(text);
    last_name_ = guess;
    return *guess;
}

}  // namespace sluice
