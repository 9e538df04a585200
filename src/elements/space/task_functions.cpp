// Script functions that give movers task sequences.
#include <fmt/core.h>
#include <sluice/holder.h>

#include <algorithm>

#include "elements/space/point_argument.h"
#include "elements/space/transport.h"
#include "script/lists.h"
#include "script/own_clock.h"

namespace sluice {
namespace {

/// Adds one task to a sequence, with its arguments as they are when the sequence is made.
using AddTask = std::function<void(TaskSequence&, Frame&)>;

Element& element_in(const Where& where, double value) {
    return *where.run().identity(index_of(where.as(ValueKind::element, value))).element;
}

Holder& holder_in(const Where& where, double value, Direction side) {
    Element& element = element_in(where, value);
    const Traits& traits = element.type().traits;
    const bool loading = side == Direction::output;
    const auto suits = [&](const PortSpec& port) { return port.carries == Carries::items && port.direction == side; };
    if (!traits.holds_items || std::ranges::none_of(element.ports(), suits)) {
        where.fail(fmt::format("a mover cannot {} the {} '{}'", loading ? "load from" : "unload into",
                               element.type().name, element.name()),
                   fmt::format("name an element that {} items", loading ? "sends" : "takes"));
    }
    return static_cast<Holder&>(element);
}

auto item_argument(Call& call) {
    const Syntax* given = call.argument(1);
    if (given != nullptr && given->kind == Syntax::Kind::name && given->text == "item") {
        throw ScriptError(given->offset, "a task names an item by its number", "write item.id");
    }
    return [op = given != nullptr ? call.number(1).op : nullptr, where = call.where()](Frame& frame) -> uint64_t {
        const double id = op != nullptr ? op->eval(frame) : 0;
        if (op != nullptr && !(id >= 1 && id < 1e15 && id == std::floor(id))) {
            where.refuse(id, "the id of an item");
        }
        return static_cast<uint64_t>(id);
    };
}

auto time_argument(Call& call, size_t index) {
    const Operand time = call.number(index);
    if (time.known && !(time.value() >= 0) && !call.builder.dead()) {
        throw ScriptError(time.offset, "a time cannot be negative");
    }
    return [op = time.op, name = call.function.name](Frame& frame) { return checked_ticks(op->eval(frame), name); };
}

AddTask compile_handling(Call& call, bool loading) {
    const Operand at = call.as(Type::element, 0);
    const Direction side = loading ? Direction::output : Direction::input;
    const Where where = call.builder.where(at.offset);
    if (at.known) {
        if (Holder& holder = holder_in(where, at.value(), side); loading) {
            holder.expect_pick_up();
        }
    }
    return [=, op = at.op, item = item_argument(call)](TaskSequence& sequence, Frame& frame) {
        Holder& holder = holder_in(where, op->eval(frame), side);
        loading ? sequence.load(holder, item(frame)) : sequence.unload(holder, item(frame));
    };
}

AddTask compile_travel(Call& call) {
    const Operand to = call.value(0);
    const Where where = call.builder.where(to.offset);
    const auto add = [where](TaskSequence& sequence, double place) {
        if (kind_of(place) == ValueKind::list) {
            sequence.travel(point_at(where, place));
        } else if (kind_of(place) == ValueKind::element) {
            sequence.travel(element_in(where, place));
        } else {
            where.refuse(place, "an element or a point");
        }
    };
    if (TaskSequence trial; to.known) {
        add(trial, to.value());
    }
    return [add, op = to.op](TaskSequence& sequence, Frame& frame) { add(sequence, op->eval(frame)); };
}

AddTask compile_call_task(Call& call, const Op* to) {
    if (call.rest().size() > TaskSequence::most_values) {
        throw ScriptError(call.node.offset, fmt::format("a call carries at most {} values", TaskSequence::most_values),
                          "send a list");
    }
    std::vector<const Op*> ops;
    for (const Syntax* node : call.rest()) {
        ops.push_back(call.builder.value(*node).op);
    }
    return [=, where = call.where()](TaskSequence& sequence, Frame& frame) {
        std::array<double, TaskSequence::most_values> values{};
        for (size_t index = 0; index < ops.size(); ++index) {
            values.at(index) = freeze(where.run().values(), ops[index]->eval(frame));
        }
        sequence.call(element_in(where, to->eval(frame)), std::span(values).first(ops.size()));
    };
}

Operand refuse_lone_task(Call& call) {
    throw ScriptError(call.node.offset, fmt::format("{}() is a task, and stands in a sequence", call.function.name),
                      fmt::format("write dispatch(MOVER, {}(...))", call.function.name));
}

AddTask compile_task(Builder& builder, const Syntax& node) {
    const Function* function = node.kind == Syntax::Kind::call ? find_function(node.text) : nullptr;
    if (function == nullptr || function->compile != refuse_lone_task) {
        throw ScriptError(
            node.offset, "this is not a task",
            suggest(node.text, std::vector<std::string_view>{"travel", "travel_by", "pick_offset", "load",
                                                             "place_offset", "unload", "delay", "work", "call"}));
    }
    Call call(builder, *function, node);
    const std::string_view name = function->name;
    if (name == "travel") {
        return compile_travel(call);
    }
    if (name == "travel_by") {
        return [by = PointArgument(call, 0)](TaskSequence& sequence, Frame& frame) { sequence.travel_by(by(frame)); };
    }
    if (name == "load" || name == "unload") {
        return compile_handling(call, name == "load");
    }
    if (name == "delay") {
        return [time = time_argument(call, 0)](TaskSequence& sequence, Frame& frame) { sequence.delay(time(frame)); };
    }
    const Op* at = call.as(Type::element, 0).op;
    if (name == "call") {
        return compile_call_task(call, at);
    }
    const auto element = [at, where = call.where()](Frame& frame) -> Element& {
        return element_in(where, at->eval(frame));
    };
    if (name == "work") {
        return [element, time = time_argument(call, 1)](TaskSequence& sequence, Frame& frame) {
            Element& station = element(frame);
            sequence.work(station, time(frame));
        };
    }
    return
        [element, item = item_argument(call), picking = name == "pick_offset"](TaskSequence& sequence, Frame& frame) {
            Element& there = element(frame);
            picking ? sequence.pick_offset(there, item(frame)) : sequence.place_offset(there, item(frame));
        };
}

class SequenceOp final : public Op {
public:
    explicit SequenceOp(Call& call) : where(call.where()), transport(call.builder.run.service<Transport>()) {
        call.acts();
        call.builder.note_outside();
        if (call.rest().empty()) {
            throw ScriptError(call.node.offset, "a sequence needs at least one task", "add one, such as travel(dock)");
        }
        for (const Syntax* node : call.rest()) {
            tasks_.push_back(compile_task(call.builder, *node));
        }
    }
    virtual ~SequenceOp() = default;

    double eval(Frame& frame) const override {
        // An argument may send a message that comes by here again, so the spare is taken and not shared.
        TaskSequence sequence = std::move(spare_);
        sequence.tasks.clear();
        for (const AddTask& add : tasks_) {
            add(sequence, frame);
        }
        if (priority == nullptr) {
            add_subtasks(element_in(where, to->eval(frame)), sequence);
        } else {
            sequence.priority = priority->eval(frame);
            sequence.preempts = preempts->eval(frame) != 0;
            sequence.resumes = resumes->eval(frame) != 0;
            if (fleet != nullptr) {
                fleet->submit(transport.new_errand(sequence));
            } else {
                dispatch(element_in(where, to->eval(frame)), sequence);
            }
        }
        spare_ = std::move(sequence);
        return unset;
    }

    Where where;
    Transport& transport;
    const Op* to = nullptr;
    Fleet* fleet = nullptr;        // If it is known at load.
    const Op* priority = nullptr;  // Null for subtasks.
    const Op* preempts = nullptr;
    const Op* resumes = nullptr;

private:
    std::vector<AddTask> tasks_;
    mutable TaskSequence spare_;
};

Operand compile_dispatch(Call& call) {
    auto* op = call.builder.make<SequenceOp>(call);
    const Operand to = call.value(0);
    op->to = to.op;
    if (to.known) {
        const Where where = call.builder.where(to.offset);
        std::vector<Element*> elements;
        for (const double each : to.type == Type::list ? where.list(to.value()) : std::vector{to.value()}) {
            elements.push_back(&element_in(where, each));
        }
        op->fleet = op->transport.fleet_of(elements);
        if (op->fleet == nullptr) {
            throw ScriptError(to.offset, "this cannot be given tasks",
                              "name a mover, several movers or one dispatcher");
        }
    }
    op->priority = call.number_or(2, 0).op;
    op->preempts = call.number_or(3, 0).op;
    op->resumes = call.number_or(4, 1).op;
    return within_the_run(call.builder, call.result(op, Type::nothing));
}

Operand compile_subtasks(Call& call) {
    auto* op = call.builder.make<SequenceOp>(call);
    op->to = call.as(Type::element, 0).op;
    return within_the_run(call.builder, call.result(op, Type::nothing));
}

std::vector<Function> task_functions() {
    return {
        {"dispatch",
         {"to", "tasks...", "priority=", "preempt=", "resume="},
         "Gives a task sequence to a mover, an array of movers or a dispatcher.",
         compile_dispatch},
        {"subtasks", {"mover", "tasks..."}, "Puts tasks next in a mover's sequence.", compile_subtasks},
        {"travel", {"to"}, "A task: go to an element or a point.", refuse_lone_task},
        {"travel_by", {"offset"}, "A task: go this far, in a straight line.", refuse_lone_task},
        {"pick_offset", {"element", "id?"}, "A task: go to where the element has an item picked.", refuse_lone_task},
        {"place_offset", {"element", "id?"}, "A task: go to where it has an item placed.", refuse_lone_task},
        {"load", {"element", "id?"}, "A task: load the item with this id, or the first ready.", refuse_lone_task},
        {"unload", {"element", "id?"}, "A task: unload that item, or the one loaded first.", refuse_lone_task},
        {"delay", {"time"}, "A task: wait.", refuse_lone_task},
        {"work", {"station", "time"}, "A task: go to an element and work there.", refuse_lone_task},
        {"call",
         {"to", "values..."},
         "A task: send a message from the mover. The receiver may add subtasks to msg.sender.",
         refuse_lone_task},
    };
}

const FunctionGroup task_group("Task sequences", task_functions);

}  // namespace
}  // namespace sluice
