// A script as a whole: its text, and the record of what it reads and does.
#include "script/builder.h"

#include <sluice/element.h>
#include <sluice/limits.h>

#include "script/lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace sluice {
namespace {

/// Models with more distinct scripts than this gain nothing from keeping them all.
constexpr size_t parses_kept = 4096;

template <class T>
void drop_repeats(std::vector<T>& items) {
    if (items.size() > 1) {
        std::set<T> seen;  // Sorting would make the order follow addresses.
        std::erase_if(items, [&](T item) { return !seen.insert(item).second; });
    }
}

}  // namespace

Operand Builder::build(const Node& node) {
    if (node.is_scalar()) {
        return build_scalar(node);
    }
    std::vector<Operand> entries;
    for (const Node& item : node.items()) {
        entries.push_back(build(item));
    }
    source_ = node;
    origin_ = nullptr;
    note_meaning(node.text().size());
    meaning_ += use.watched ? node.text() : std::string_view();
    if (!node.is_list() || (use.statements && formulas_ == 0)) {
        throw ScriptError(0,
                          fmt::format("expected a script but found {}", node.is_null()  ? "nothing"
                                                                        : node.is_map() ? "a map"
                                                                                        : "a list"),
                          node.is_null() ? "" : "write it as text: in quotes, or on the lines below a `|`");
    }
    return list(entries, 0);
}

Operand Builder::build_scalar(const Node& node) {
    source_ = node;
    origin_ = nullptr;
    note_meaning(node.text().size());
    meaning_ += use.watched ? node.text() : std::string_view();
    cells_.clear();
    Syntax unkept;
    if (const auto found = program.parsed.find(node.text()); found != program.parsed.end()) {
        root_ = &found->second;
    } else if (unkept = parse_script(node.text()); at_load_ || program.parsed.size() >= parses_kept) {
        root_ = &unkept;
    } else {
        root_ = &program.parsed.emplace(node.text(), std::move(unkept)).first->second;
    }
    const Use as_value{.any_value = true};
    const Use& its_use = formulas_ == 0 ? use : as_value;
    const Operand result = compile_script(*this, *root_, its_use);
    root_ = nullptr;
    return depends_ || its_use.statements ? result : fold(result);
}

Operand Builder::build_formula(const Symbol& formula, const Syntax& name) {
    formula_bytes_ += formula.source->text().size() + 1;
    if (formulas_ > limits::script_nesting || formula_bytes_ > limits::script_bytes / 8) {
        throw ScriptError(name.offset,
                          fmt::format("'{}' is defined in terms of itself, or of too many others", name.text));
    }
    auto outer = std::tuple(source_, origin_, root_, scope_, whole_, std::move(cells_), std::move(locals));
    const bool depended = std::exchange(depends_, false);
    whole_ = whole_ && &name == root_;
    scope_ = formula.scope;
    locals.clear();
    ++formulas_;
    Operand result = build(*formula.source);
    --formulas_;
    depends_ |= depended;
    std::tie(source_, origin_, root_, scope_, whole_, cells_, locals) = std::move(outer);
    result.offset = name.offset;
    return result;
}

Operand Builder::fold(const Operand& operand) {
    if (operand.known) {
        return operand;
    }
    try {
        Frame frame;
        Operand result = constant(freeze(run.values(), operand.op->eval(frame)), operand.offset);
        result.type = operand.type == Type::truth ? Type::truth : result.type;
        return result;
    } catch (const ScriptFailure&) {
        if (dead()) {
            return operand;
        }
        throw;
    }
}

const Reads* Builder::reads() {
    static constexpr Reads nothing;
    static constexpr Reads only_draws{.draws = true};
    if (topics_.empty() && !reads_.item && !reads_.continuous && !reads_.outside) {
        return reads_.draws ? &only_draws : &nothing;
    }
    const bool can_share = use.watched && !reads_.item && !reads_.continuous && use.names.empty() && !use.own_names;
    const Reads** shared = can_share ? &program.reads_by_meaning[meaning_] : nullptr;
    if (shared != nullptr && *shared != nullptr) {
        return *shared;
    }
    drop_repeats(topics_);
    drop_repeats(motions_);
    reads_.topics = keep(topics_);
    reads_.motions = keep(motions_);
    reads_.period = clock_reads_ == 0 ? reads_.period : 0;
    if (reads_.period != 0) {
        reads_.thresholds = keep(thresholds_);
    }
    const Reads* reads = make<Reads>(reads_);
    return shared != nullptr ? *shared = reads : reads;
}

std::span<const Op* const> Builder::keep_ops(std::span<const Operand> operands) {
    const Op** ops = run.arena().make_array<const Op*>(operands.size());
    std::ranges::transform(operands, ops, &Operand::op);
    return {ops, operands.size()};
}

Where Builder::where(uint32_t offset) {
    if (origin_ == nullptr) {
        origin_ = make<Origin>(Origin{&run, program.file, source_});
    }
    return {origin_, offset};
}

ListPool& Builder::lists() { return run.service<ListPool>(); }

double Builder::scratch_list() {
    program.makes_lists = true;
    return run.values().mutable_list();
}

Local* Builder::find_local(std::string_view name) {
    const auto found = std::ranges::find(locals.rbegin(), locals.rend(), name, &Local::name);
    return found == locals.rend() ? nullptr : &*found;
}

double* Builder::new_cell() { return cells_.emplace_back(run.arena().make_array<double>(2)); }

void Builder::note_read(uint32_t offset, std::string_view what) {
    if (at_load_) {
        throw ScriptError(offset, fmt::format("this value must be known before the run, so it cannot use {}", what),
                          "use numbers and parameters");
    }
    depends_ = true;
}

void Builder::note_effect(uint32_t offset, std::string_view what) {
    note_read(offset, what);
    if (use.watched) {
        throw ScriptError(offset, fmt::format("the engine watches this expression, so it cannot use {}", what),
                          "draw, assign and send in a hook, and keep the result in a variable or an attribute");
    }
    if (use.drawing) {
        throw ScriptError(offset, fmt::format("drawing must never change a result, so it cannot use {}", what),
                          "do that in another hook, and read the outcome here; `let` makes a name of its own");
    }
    if (use.results) {
        throw ScriptError(offset, fmt::format("an output only reads results, so it cannot use {}", what),
                          "draw, assign and send in a hook or an action");
    }
    ++effects_;
}

uint64_t Builder::note_draw(uint32_t offset, std::string_view what) {
    note_effect(offset, what);
    reads_.draws = true;
    return stream_key(site.stream_key, draws_++);
}

void Builder::note_item(uint32_t offset) {
    note_read(offset, "`item`");
    if (!use.item) {
        throw ScriptError(offset, "there is no item here",
                          "copy what you need to a variable in a hook that has one, such as `on_enter`");
    }
    reads_.item = true;
}

void Builder::note_meaning(uint64_t part) {
    if (use.watched) {
        meaning_.append(reinterpret_cast<const char*>(&part), sizeof(part));
    }
}

void Builder::note_topic(Topic& topic) {
    topics_.push_back(&topic);
    note_meaning(reinterpret_cast<uintptr_t>(&topic));
}

void Builder::note_figure(Element& element, const Figure& figure) {
    reads_.outside |= &element != site.self;
    note_meaning(element.index());
    note_meaning(static_cast<uint64_t>(&element == site.self));
    if (figure.topic != nullptr) {
        note_topic(*figure.topic);
    } else if (use.watched) {
        note_topic(element.changes());
    }
    if (figure.motion != nullptr) {
        motions_.push_back(figure.motion);
        note_clock(1);
    }
}

void Builder::note_clock(int32_t count, Tick period) {
    reads_.continuous = true;
    if (period > 0) {
        const Tick so_far = std::max<Tick>(reads_.period, 1);
        const Tick factor = period / std::gcd(period, so_far);
        if (factor > last_tick / so_far) {
            return;
        }
        reads_.period = so_far * factor;
    }
    clock_reads_ += count;
}

void Builder::note_threshold(int32_t count, const Op* test) {
    clock_reads_ -= count;
    thresholds_.push_back(test);
}

void Builder::note_need(Program::Needs& needs, std::string_view name, uint32_t offset) {
    constexpr size_t places_kept = 8;
    if (dead()) {
        return;
    }
    std::vector<Place>& places = needs[std::string(name)];
    if (places.size() < places_kept) {
        places.push_back(source_.place_at(offset));
    }
}

}  // namespace sluice
