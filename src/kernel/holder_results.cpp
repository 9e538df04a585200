// The figures and results of a flow element.
#include <sluice/holder.h>

#include <limits>

#include "kernel/holder_options.h"

namespace sluice {

int64_t Holder::refused() const { return options_ == nullptr ? 0 : options_->refused; }

/// The sum of the stays so far of the items inside.
double Holder::time_inside() {
    __int128_t sum = 0;
    if (content_ != 0) {
        each_item([&](const Item& item) { sum += now() - item.entered; });
    }
    return static_cast<double>(sum);
}

void Holder::clear_statistics() {
    Element::clear_statistics();
    exited_ = 0;
    stay_sum_ = 0;
    longest_stay_ = 0;
    most_ = content_;
    entered_offset_ = -content_;
    area_offset_ = -time_inside();
    if (options_ != nullptr) {
        options_->refused = 0;
        options_->stays.clear();
    }
    changed();
}

void Holder::figures(Figures& figures) {
    Element::figures(figures);
    figures.add("content", [this] { return content_; });
    figures.add("entered", [this] { return entered(); });
    figures.add("exited", [this] { return exited_; });
    figures.add("capacity", [this] { return places(); });
    figures.add("empty", [this] { return content_ == 0; });
    figures.add("full", [this] { return content_ + reserved() >= capacity_; });
    figures.add("busy", [this] { return loose_ != 0 || (!held_.empty() && !held_.last()->awaits_carrier()); });
    figures.add("blocked",
                [this] { return !outlet_.ready.empty() || (!held_.empty() && held_.first()->awaits_carrier()); });
    figures.add("incoming", [this] { return reserved(); });
}

void Holder::report(Results& results) {
    const Tick observed = run().observed();
    const auto exits = static_cast<double>(exited_);
    const double flowed = type().traits.ends_items ? static_cast<double>(entered()) : exits;
    const double area = stay_sum_ + area_offset_ + time_inside();
    results.add("entered", static_cast<double>(entered()));
    results.add("exited", exits);
    results.add("throughput", observed == 0 ? undefined : flowed / to_units(observed));
    results.add("content.mean", observed == 0 ? undefined : area / static_cast<double>(observed));
    results.add("content.max", type().traits.ends_items ? 0 : std::max<int32_t>(most_, exited_ != 0 ? 1 : 0));
    results.add("content.final", content_);
    results.add("stay.mean", exited_ == 0 ? undefined : stay_sum_ / exits / ticks_per_unit);
    results.add("stay.max", exited_ == 0 ? undefined : to_units(longest_stay_));
    if (options_ != nullptr) {
        options_->stays.report(run(), results, "stay");
    }
}

}  // namespace sluice
