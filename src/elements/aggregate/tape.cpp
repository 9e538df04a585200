#include "elements/aggregate/tape.h"

namespace sluice {
namespace {

/// How often `outline` reads `now`; or -1 if it reads anything else that moves.
int clock_reads(const Outline& outline) {
    if (outline.kind == Outline::Kind::whole) {
        return outline.moves ? -1 : 0;
    }
    int count = outline.kind == Outline::Kind::now ? 1 : 0;
    for (const Outline& part : outline.parts) {
        const int more = clock_reads(part);
        if (more < 0) {
            return -1;
        }
        count += more;
    }
    return count;
}

/// A tank that drains by a square root ends at 0, and the solver's trials stray below that.
double root_base(double base, bool lenient) { return base < 0 && (lenient || base > -1e-9) ? 0 : base; }

double power_of(double base, double exponent, bool lenient) {
    if (exponent == 2) {
        return base * base;
    }
    return std::pow(base < 0 && exponent != std::floor(exponent) ? root_base(base, lenient) : base, exponent);
}

}  // namespace

Tape::Cell Tape::new_cell(double value) {
    cells.push_back(value);
    return static_cast<Cell>(cells.size() - 1);
}

Tape::Cell Tape::emit(Code code, Cell a, Cell b, Cell c) {
    steps_.push_back({code, new_cell(), a, b, {c}});
    return steps_.back().result;
}

Tape::Cell Tape::emit(Code code, const Outline& outline) {
    const Cell a = add(outline.parts[0]);
    return emit(code, a, add(outline.parts[1]));
}

Tape::Cell Tape::hold(std::vector<Held>& list, const Outline& outline) {
    list.push_back({Hoisted(outline), new_cell()});
    return list.back().cell;
}

Tape::Cell Tape::add_switch(Guard guard) {
    reads_time_ = reads_time_ || guard.reads_clock();
    switches.push_back({std::move(guard), new_cell()});
    return switches.back().cell;
}

Tape::Cell Tape::add_truth(const Outline& outline) {
    return outline.is_truth ? add(outline) : emit(Code::truth, add(outline));
}

Tape::Cell Tape::add(const Outline& outline) {
    using Kind = Outline::Kind;
    if (!outline.moves) {
        const std::optional<double> constant = outline.op->constant();
        return constant ? new_cell(*constant) : hold(stills, outline);
    }
    if (std::optional<Guard> guard = Guard::of(outline, clock_)) {
        return add_switch(std::move(*guard));
    }
    const std::span<const Outline> parts = outline.parts;
    switch (outline.kind) {
        case Kind::now: reads_time_ = true; return static_cast<Cell>(inputs_);
        case Kind::add: return emit(Code::add, outline);
        case Kind::subtract: return emit(Code::subtract, outline);
        case Kind::multiply: return emit(Code::multiply, outline);
        case Kind::divide: return emit(Code::divide, outline);
        case Kind::power: return emit(Code::power, outline);
        case Kind::negate: return emit(Code::subtract, new_cell(0), add(parts[0]));
        case Kind::invert: return emit(Code::subtract, new_cell(1), add_truth(parts[0]));
        case Kind::both: return emit(Code::select, add_truth(parts[0]), add_truth(parts[1]), new_cell(0));
        case Kind::either: return emit(Code::select, add_truth(parts[0]), new_cell(1), add_truth(parts[1]));
        case Kind::choose: {
            const Cell test = add_truth(parts[0]);
            const Cell yes = add(parts[1]);
            return emit(Code::select, test, yes, add(parts[2]));
        }
        case Kind::call: return add_call(outline);
        default: return add_whole(outline);
    }
}

Tape::Cell Tape::add_whole(const Outline& outline) {
    const Coordinate* coordinate = coordinate_of(outline);
    if (coordinate != nullptr && coordinate->law != Aggregate::Law::closed_form) {
        return coordinate->index;
    }
    reads_time_ = true;
    if (!outline.smooth) {
        return hold(stairs, outline);
    }
    if (coordinate == nullptr) {
        drivers.push_back({outline.op, 16});
    }
    reads_coordinates_ = is_rough_ = true;
    const Cell result = emit(Code::op, 0);
    steps_.back().op = outline.op;
    return result;
}

Tape::Cell Tape::add_call(const Outline& outline) {
    using Curve = std::pair<std::string_view, double (*)(double)>;
    static constexpr std::array<Curve, 7> curves{{{"sqrt", std::sqrt},
                                                  {"abs", std::fabs},
                                                  {"exp", std::exp},
                                                  {"log", std::log},
                                                  {"sin", std::sin},
                                                  {"cos", std::cos},
                                                  {"tanh", std::tanh}}};
    const std::string_view name = outline.function;
    const auto* curve = std::ranges::find(curves, name, &Curve::first);
    const bool is_extreme = (name == "min" || name == "max") && outline.parts.size() > 1;
    if (curve == curves.end() && !is_extreme) {
        return add_whole(outline);
    }
    if (const int reads = clock_reads(outline); reads > 0 && outline.smooth) {
        drivers.push_back({outline.op, reads == 1 ? 3.0 : 1000.0});  // Ranges are loose where `now` appears twice.
    }
    if (is_extreme) {
        return add_extreme(outline);
    }
    const Cell x = add(outline.parts[0]);
    if (std::optional<Guard> sign = name == "abs" ? Guard::between(outline.parts[0], nullptr, clock_) : std::nullopt) {
        return emit(Code::select, add_switch(std::move(*sign)), x, emit(Code::subtract, new_cell(0), x));
    }
    is_rough_ = is_rough_ || name == "abs";
    const Cell result = emit(name == "sqrt" ? Code::root : Code::curve, x);
    steps_.back().curve = curve->second;
    return result;
}

Tape::Cell Tape::add_extreme(const Outline& outline) {
    const bool is_max = outline.function == "max";
    const std::span<const Outline> parts = outline.parts;
    Cell result = add(parts[0]);
    if (std::optional<Guard> first = parts.size() == 2 ? Guard::between(parts[0], &parts[1], clock_) : std::nullopt) {
        const Cell other = add(parts[1]);
        return emit(Code::select, add_switch(std::move(*first)), is_max ? result : other, is_max ? other : result);
    }
    is_rough_ = true;
    for (const Outline& part : parts.subspan(1)) {
        result = emit(is_max ? Code::max : Code::min, result, add(part));
    }
    return result;
}

void Tape::run(double time, Tick tick, bool lenient) {
    double* const cell = cells.data();
    cell[inputs_] = time;
    for (const Step& step : steps_) {
        const double a = cell[step.a];
        const double b = cell[step.b];
        double& result = cell[step.result];
        switch (step.code) {
            case Code::add: result = a + b; break;
            case Code::subtract: result = a - b; break;
            case Code::multiply: result = a * b; break;
            case Code::divide: result = a / b; break;
            case Code::power: result = power_of(a, b, lenient); break;
            case Code::root: result = std::sqrt(root_base(a, lenient)); break;
            case Code::curve: result = step.curve(a); break;
            case Code::min: result = a < b || std::isnan(a) ? a : b; break;
            case Code::max: result = a > b || std::isnan(a) ? a : b; break;
            case Code::truth: result = std::isnan(a) ? a : static_cast<double>(a != 0); break;
            case Code::select: result = a == 1 ? b : a == 0 ? cell[step.c] : a * b + (1 - a) * cell[step.c]; break;
            case Code::op: result = Hoisted({.op = step.op})(tick); break;
        }
    }
}

}  // namespace sluice
