#include "elements/water/water_element.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "elements/stepped/units.h"

namespace sluice {
namespace {

double checked_positive(const Setup& property, double value) {
    if (value > 0 && std::isfinite(value)) {
        return value;
    }
    property.error(fmt::format("'{}' cannot be {}", property.key(), value), "make it more than 0, and finite");
    return 1;
}

}  // namespace

ElementType WaterElement::declare() {
    ElementType type = Stepped::declare();
    type.family = "Water";
    type.add_results({
        {"peak", "Its highest outflow."},
        {"peak_time", "When that first came."},
        {"balance.inflow", "The volume that came in."},
        {"balance.outflow", "The volume that flowed on."},
        {"balance.loss", "The volume that left in other ways, such as evaporation, less any gained."},
        {"balance.storage_change", "How much more it holds than when the warm-up ended."},
        {"balance.error", "What these four leave unexplained, as a share of the volume that passed through."},
    });
    return type;
}

void WaterElement::configure(const Setup& setup) {
    Stepped::configure(setup);
    if (type().property("step") != nullptr) {
        set_step(setup["step"]);
    }
    warmup_ = balance_from_ = run().settings().warmup;
    keep("stored_at_first", stored_at_first_);
    keep("volume_in", in_);
    keep("volume_out", out_);
    keep("volume_lost", lost_);
    keep("peak", peak_);
    keep("peak_time", peak_time_);
}

void WaterElement::reset() {
    Stepped::reset();
    in_ = out_ = lost_ = 0;
    stored_at_first_ = peak_ = peak_time_ = undefined;
}

void WaterElement::open_balance() {
    if (std::isnan(stored_at_first_) && time() >= balance_from_) [[unlikely]] {
        stored_at_first_ = stored();
    }
}

void WaterElement::add_to_balance(std::span<const Moved> steps) {
    const Tick clock = time();
    if (clock < warmup_) {
        return;
    }
    Moved sum{in_, out_, lost_};
    for (const Moved& moved : steps) {
        sum = {sum.in + moved.in, sum.out + moved.out, sum.lost + moved.lost};
        if (!(moved.outflow <= peak_)) [[unlikely]] {
            peak_ = moved.outflow;
            peak_time_ = to_units(clock + (&moved - steps.data()) * step_length());
        }
    }
    if (clock >= balance_from_) {
        in_ = sum.in;
        out_ = sum.out;
        lost_ = sum.lost;
    }
}

void WaterElement::step() {
    open_balance();
    const Moved moved = move_water();
    add_to_balance({&moved, 1});
}

void WaterElement::report_steps(Results& results) {
    const double change = std::isnan(stored_at_first_) ? 0 : stored() - stored_at_first_;
    const double throughput = std::max({std::abs(in_), std::abs(out_), std::abs(lost_)});
    results.add("peak", peak_);
    results.add("peak_time", peak_time_);
    results.add("balance.inflow", in_);
    results.add("balance.outflow", out_);
    results.add("balance.loss", lost_);
    results.add("balance.storage_change", change);
    results.add("balance.error", throughput == 0 ? 0 : (in_ - out_ - lost_ - change) / throughput);
}

double positive(const Setup& property) { return checked_positive(property, property.number(1)); }

double quantity(const Setup& property, std::string_view unit) {
    const std::string_view text = property.given() ? property.node()->text() : "";
    const size_t space = text.find(' ');
    const std::optional<double> number = parse_number(text.substr(0, space));
    const std::string_view rest = space == std::string_view::npos ? "" : trim(text.substr(space));
    if (!number || rest.empty() || !is_letter(rest[0]) || rest.starts_with("if ")) {
        return positive(property);
    }
    try {
        return checked_positive(property, *number * convert_units(rest, unit).scale);
    } catch (const ModelError& error) {
        property.error(error.diagnostics().front().message, fmt::format("give it in {}, or in a unit like it", unit));
        return 1;
    }
}

double seconds_in(const Setup& property) {
    const double units = property.number();
    if (!(units >= 0 && units <= to_units(last_tick))) {
        property.error(fmt::format("'{}' cannot be {}", property.key(), units),
                       "a duration must be 0 or more, and finite");
        return 0;
    }
    return units * static_cast<double>(property.run().settings().seconds_per_unit);
}

size_t count_in(const Setup& property, size_t most) {
    const double count = property.number(1);
    if (!(count >= 1 && count <= static_cast<double>(most)) || count != std::floor(count)) {
        property.error(fmt::format("'{}' cannot be {}", property.key(), count),
                       fmt::format("make it a whole number from 1 to {}", most));
        return 1;
    }
    return static_cast<size_t>(count);
}

}  // namespace sluice
