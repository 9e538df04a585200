#include "elements/water/reservoir.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "elements/stepped/units.h"
#include "model/table_columns.h"

namespace sluice {
namespace {

constexpr std::array<std::string_view, 4> curve_parts{"level", "storage", "outflow", "spill"};

std::vector<PropertySpec> curve_keys() {
    using enum PropertySpec::Kind;
    const auto part = [](std::string_view name, std::string_view help, bool required) {
        const std::vector<PropertySpec> fields{{"column", text, "Its name in the file."}, {"unit", text, "Its unit."}};
        return PropertySpec{.name = name, .kind = map, .help = help, .fields = fields, .required = required};
    };
    return {
        {.name = "file", .kind = file, .help = "The CSV file, with a row for each level.", .required = true},
        part("level", "The water level.", true),
        part("storage", "The volume held.", true),
        part("outflow", "What flows out; with `release` or `gate`, the most that can.", true),
        part("spill", "What also flows out, whatever `release` or `gate` says.", false),
        table_format_properties().back(),
    };
}

}  // namespace

ElementType Reservoir::declare() {
    using enum PropertySpec::Kind;
    ElementType type = Routing::declare();
    type.name = "reservoir";
    type.help =
        "A lake or a dam, whose storage and outflow follow its level along a curve. It works in the curve's units.";
    type.add_properties({
        {.name = "initial_level", .kind = number, .help = "The level at the start.", .required = true},
        {.name = "curve", .kind = map, .help = "Linear between its rows.", .fields = curve_keys(), .required = true},
    });
    type.ports.insert(
        type.ports.begin() + 1,
        {{"release", Direction::input, Carries::records, "Optional: the outflow that is asked for."},
         {"gate", Direction::input, Carries::records, "Optional: the share of the curve's outflow, 0 to 1."}});
    type.ports.push_back({"level", Direction::output, Carries::records, "Instants."});
    type.ports.push_back({"storage", Direction::output, Carries::records, "Instants."});
    type.add_results({{"level.min", "Its lowest level."}, {"level.max", "Its highest level."}});
    return type;
}

void Reservoir::configure(const Setup& setup) {
    Routing::configure(setup);
    release_.optional = gate_.optional = true;
    release_.least = gate_.least = 0;
    keep("storage", held_);
    keep("lowest_level", lowest_);
    keep("highest_level", highest_);
    const Setup curve = setup["curve"];
    inflow.format.unit = release_.format.unit = curve["outflow"]["unit"].text();
    level_.format.unit = curve["level"]["unit"].text();
    storage_.format.unit = curve["storage"]["unit"].text();
    initial_level_ = setup["initial_level"].number(NAN);
    try {
        read_curve(curve);
    } catch (const ModelError& error) {
        setup.diagnostics().add(error);
        return;
    }
    if (!curve_.empty() && (initial_level_ < curve_.front().level || initial_level_ > curve_.back().level)) {
        setup["initial_level"].error(fmt::format("the level {} is not on the curve", initial_level_),
                                     fmt::format("it runs from {} to {}", curve_.front().level, curve_.back().level));
    }
}

void Reservoir::read_curve(const Setup& curve) {
    const auto column_name = [&](std::string_view part) {
        return curve[part]["column"].given() ? curve[part]["column"].text() : part;
    };
    const std::shared_ptr<const Table> table = curve["file"].table(column_name("level"));
    if (!table) {
        return;
    }
    double spill_scale = 1;
    if (const Setup unit = curve["spill"]["unit"]; unit.given() && !inflow.format.unit.empty()) {
        try {
            spill_scale = convert_units(unit.text(), inflow.format.unit).scale;
        } catch (const ModelError& error) {
            unit.error(error.diagnostics().front().message, "give the spill the outflow's unit");
        }
    }
    constexpr std::array members{&Point::level, &Point::storage, &Point::outflow, &Point::spill};
    const TableFormat format{.decimal = curve["decimal"].choice<DecimalMark>()};
    std::vector<size_t> columns;
    curve_.resize(table->rows());
    for (size_t part = 0; part < (curve["spill"].given() ? 4 : 3); ++part) {
        const size_t column = columns.emplace_back(table->column(column_name(curve_parts.at(part))));
        const std::span<const double> numbers = table->numbers(column, format);
        for (size_t row = 0; row < numbers.size(); ++row) {
            if (!std::isfinite(numbers[row])) {
                throw table->error_at(column, row, "the curve has no value here", "fill it in, or remove the row");
            }
            curve_[row].*members.at(part) = numbers[row] * (part == 3 ? spill_scale : 1);
        }
    }
    if (curve_.size() < 2) {
        throw table->error_at(columns[0], SIZE_MAX, "a curve needs at least two rows");
    }
    const bool reversed = curve_.front().level > curve_.back().level;
    if (reversed) {
        std::ranges::reverse(curve_);
    }
    check_curve(*table, columns, reversed);
}

void Reservoir::check_curve(const Table& table, std::span<const size_t> columns, bool reversed) const {
    for (size_t index = 0; index < curve_.size(); ++index) {
        const Point& point = curve_[index];
        const Point below = index > 0 ? curve_[index - 1] : Point{.level = -HUGE_VAL, .storage = -HUGE_VAL};
        const std::array wrong{point.level <= below.level, point.storage < below.storage, point.outflow < below.outflow,
                               point.spill < below.spill};
        if (const auto part = static_cast<size_t>(std::ranges::find(wrong, true) - wrong.begin());
            part < wrong.size()) {
            throw table.error_at(columns[part], reversed ? curve_.size() - 1 - index : index,
                                 part == 0 ? std::string("this level repeats, or is out of order")
                                           : fmt::format("the {} {}", curve_parts.at(part),
                                                         index == 0 ? "is negative" : "falls as the level rises"),
                                 "sort the rows by level, and look for a mistyped number");
        }
    }
}

void Reservoir::adapt() {
    Routing::adapt();
    if (inflow.format.unit.empty() && !inflow.provided().unit.empty()) {
        refuse(fmt::format("the inflow of '{}' is in {}, but its curve has no units", name(), inflow.provided().unit),
               "give the curve's storage and outflow their units");
    }
}

void Reservoir::settle() {
    Routing::settle();
    const std::string& volume = storage_.format.unit;
    if (volume.empty() != inflow.format.unit.empty()) {
        refuse(fmt::format("only one of the storage and the outflow of '{}' has a unit", name()), "give both theirs");
    } else if (!volume.empty()) {
        try {
            step_volume = seconds(step_length()) / rate_of_one_per_second(volume, inflow.format.unit);
        } catch (const ModelError& error) {
            refuse(fmt::format("in the curve of '{}', {}", name(), error.diagnostics().front().message),
                   "storage is a volume, such as m3, hm3 or acre*ft; outflow is a flow, such as m3/s or cfs");
        }
    }
}

void Reservoir::reset() {
    Routing::reset();
    held_ = 0;
    lowest_ = highest_ = undefined;
}

void Reservoir::report_steps(Results& results) {
    Routing::report_steps(results);
    results.add("level.min", lowest_);
    results.add("level.max", highest_);
}

template <class Measure>
Reservoir::Point Reservoir::locate(double target, Measure measure) const {
    const auto high = std::ranges::lower_bound(curve_.begin() + 1, curve_.end() - 1, target, {}, measure);
    const Point& a = *(high - 1);
    const Point& b = *high;
    const double rise = measure(b) - measure(a);
    const double excess = target - measure(a);
    const double share = rise > 0 ? excess / rise : (excess == 0 ? 0 : std::copysign(2.0, excess));
    const auto between = [share](double from, double to) { return from + (to - from) * share; };
    return {between(a.level, b.level), between(a.storage, b.storage), between(a.outflow, b.outflow),
            between(a.spill, b.spill)};
}

double Reservoir::opening() const {
    if (gate_.value() > 1) {
        throw RunError(fmt::format("the gate is asked to open by {}", gate_.value()), "send a share from 0 to 1");
    }
    return gate_.connected() ? gate_.value() : 1;
}

/// Takes `point` as its state, and gives the outflow there.
double Reservoir::show(const Point& point) {
    held_ = point.storage;
    if (is_warm()) {
        lowest_ = std::fmin(lowest_, point.level);
        highest_ = std::fmax(highest_, point.level);
    }
    level_.send(point.level);
    storage_.send(point.storage);
    const double most = opening() * point.outflow;
    return point.spill + (release_.connected() ? std::min(release_.value(), most) : most);
}

double Reservoir::begin(double /*first*/) {
    return show(locate(initial_level_, [](const Point& point) { return point.level; }));
}

Routing::Flow Reservoir::route(Flow in) {
    const double half = step_volume / 2;
    const double target = held_ + in.mean * step_volume - last_outflow() * half;
    const double open = opening();
    Point point = locate(target, [&](const Point& p) { return p.storage + half * (p.spill + open * p.outflow); });
    if (release_.connected() && release_.value() < open * point.outflow) {
        point = locate(target - half * release_.value(), [&](const Point& p) { return p.storage + half * p.spill; });
    }
    const double rounding = 1e-10 * (curve_.back().level - curve_.front().level);
    if (point.level > curve_.back().level + rounding) {
        throw RunError(fmt::format("the level leaves the curve, rising above {}", curve_.back().level),
                       "extend the curve to higher levels, or let more water out");
    }
    if (point.level < curve_.front().level - rounding) {
        throw RunError(fmt::format("the level leaves the curve, falling below {}", curve_.front().level),
                       "extend the curve down to where the outflow is 0, or take a shorter step");
    }
    return ramp_to(show(point));
}

}  // namespace sluice
