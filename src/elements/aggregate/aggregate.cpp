// An aggregate as an element: its ports, figures and results.
#include <sluice/aggregate.h>

#include <fmt/core.h>

#include "elements/aggregate/systems.h"

namespace sluice {
namespace {

class FixedCoordinateOp final : public Op {
public:
    explicit FixedCoordinateOp(const Coordinate& coordinate) : coordinate_(coordinate) {}
    double eval(Frame& /*frame*/) const override { return coordinate_.value; }

private:
    const Coordinate& coordinate_;
};

class CoordinateSetter final : public Setter {
public:
    explicit CoordinateSetter(Coordinate& coordinate) : coordinate_(coordinate) {}
    void set(Frame& /*frame*/, double value) const override { coordinate_.body->assign(coordinate_, value); }
    void expect(const Element* writer) const override {
        coordinate_.body->disturbed |= writer != &coordinate_.body->element;
    }

private:
    Coordinate& coordinate_;
};

Coordinate& coordinate_at(const AggregateBody& body, Aggregate::Var variable) {
    return *body.coordinates.at(static_cast<size_t>(variable));
}

void add_port(AggregateBody& body, std::string_view name, Direction direction) {
    if (body.ports.empty()) {
        body.ports = body.element.type().ports;
    }
    body.ports.push_back({name, direction, Carries::signals});
}

}  // namespace

ElementType Aggregate::declare() {
    ElementType type = Element::declare();
    type.family = "aggregate";
    type.traits.takes_signals = true;
    type.ports = {
        {"input", Direction::input, Carries::signals, "Signals that make the state jump."},
        {"control", Direction::input, Carries::signals, "The same, but handled before inputs of the same instant."},
        {"output", Direction::output, Carries::signals, "What it emits."},
    };
    type.add_results({
        {"emitted", "Signals sent from any port."},
        {"NAME.mean", "A state variable's average over time."},
        {"NAME.min", "Its least value."},
        {"NAME.max", "Its greatest value."},
        {"NAME.final", "Its value at the end."},
    });
    return type;
}

void Aggregate::shape(const Setup& setup) {
    Element::shape(setup);
    body_ = run().arena().make<AggregateBody>(*this);
}

Aggregate::Var Aggregate::add_state(std::string_view name, double initial, Law law) {
    auto* coordinate = run().arena().make<Coordinate>();
    coordinate->value = coordinate->initial = initial;
    coordinate->law = law;
    coordinate->body = body_;
    coordinate->name = name;
    coordinate->read_op = coordinate->moves() ? static_cast<Op*>(run().arena().make<CoordinateOp>(*coordinate))
                                              : run().arena().make<FixedCoordinateOp>(*coordinate);
    body_->coordinates.push_back(coordinate);
    return static_cast<Var>(body_->coordinates.size() - 1);
}

uint32_t Aggregate::add_input(std::string_view name, bool is_control) {
    add_port(*body_, name, Direction::input);
    body_->inputs.push_back({is_control});
    return static_cast<uint32_t>(body_->inputs.size() - 1);
}

uint32_t Aggregate::add_output(std::string_view name) {
    add_port(*body_, name, Direction::output);
    body_->outlets.emplace_back();
    return static_cast<uint32_t>(body_->outlets.size() - 1);
}

std::span<const PortSpec> Aggregate::ports() const { return body_->ports.empty() ? type().ports : body_->ports; }

void Aggregate::configure(const Setup& setup) {
    Element::configure(setup);
    run().service<Systems>().add(*body_);
}

void Aggregate::connect(const Port& from, const Port& to, const Setup& setup) {
    body_->outlets[from.index].connect(to, setup);
}

void Aggregate::check(const Setup& setup) {
    Element::check(setup);
    for (const Coordinate* coordinate : body_->coordinates) {
        if (coordinate->moves() && coordinate->formula.op == nullptr) {
            setup.error(fmt::format("the state '{}' of '{}' has no law", coordinate->name, name()),
                        "the element type must call set_law for it");
        }
    }
}

bool Aggregate::endless() const {
    if (!run().service<Systems>().form()) {
        return false;
    }
    return &body_->system->first_member() == body_ && body_->system->is_endless();
}

bool Aggregate::expects_more() const { return body_->system->expects_more(); }

void Aggregate::reset() {
    Element::reset();
    body_->emitted = 0;
}

double Aggregate::value(Var variable) const {
    Frame frame{now()};
    return coordinate_at(*body_, variable).read_op->eval(frame);
}

double Aggregate::value_at_jump(Var variable) const { return coordinate_at(*body_, variable).at_jump; }

void Aggregate::set(Var variable, double value) { body_->assign(coordinate_at(*body_, variable), value); }

void Aggregate::emit(double value, uint32_t port) {
    if (!body_->system->rehearsing()) {
        ++body_->emitted;
        changed();
        body_->outlets.at(port).send(value);
    }
}

bool Aggregate::is_control(uint32_t port) const { return body_->inputs[port].is_control; }

void Aggregate::expect_signals(uint32_t port) { body_->disturbed = body_->inputs[port].is_fed = true; }

void Aggregate::on_signal(uint32_t port, double value, bool alone) {
    body_->system->jump([&] { on_input(port, value); }, alone);
}

void Aggregate::on_stop() {
    Element::on_stop();
    body_->system->interrupt();
    body_->set_frozen(true);
}

void Aggregate::on_resume() {
    Element::on_resume();
    body_->system->interrupt();
    body_->set_frozen(false);
}

void Aggregate::figures(Figures& figures) {
    Element::figures(figures);
    figures.add("emitted", [body = body_] { return body->emitted; });
    for (Coordinate* coordinate : body_->coordinates) {
        if (figures.wants(coordinate->name)) {
            const bool moves = coordinate->moves();
            figures.take({.read = coordinate->read_op,
                          .write = figures.arena().make<CoordinateSetter>(*coordinate),
                          .topic = moves ? &body_->moves : &body_->jumps,
                          .motion = moves ? body_ : nullptr,
                          .slot = moves ? nullptr : &coordinate->value});
        }
    }
}

void Aggregate::report(Results& results) {
    Element::report(results);
    results.add("emitted", static_cast<double>(body_->emitted));
    std::string name;
    for (const Coordinate* coordinate : body_->coordinates) {
        const System::Summary summary =
            body_->system != nullptr ? body_->system->summary(*coordinate) : System::Summary();
        const auto add = [&](std::string_view part, double value) {
            results.add(name.assign(coordinate->name).append(part), value);
        };
        add(".mean", summary.mean);
        add(".min", summary.range.low);
        add(".max", summary.range.high);
        add(".final", summary.last);
    }
}

void Aggregate::clear_statistics() {
    Element::clear_statistics();
    body_->emitted = 0;
    changed();
}

void Aggregate::save(Archive& archive) {
    Element::save(archive);
    archive.counter("emitted", body_->emitted);
}

}  // namespace sluice
