#include "live.h"

#include <sluice/element.h>

#include <algorithm>

namespace sluice::python {
namespace {

struct FigurePicker final : Figures {
    FigurePicker(Run& its_run, std::string_view name) : run(its_run), wanted(name) {}
    bool wants(std::string_view name) override { return name == wanted; }
    void take(const Figure& figure) override { found = figure; }
    Arena& arena() override { return run.arena(); }

    Run& run;
    std::string_view wanted;
    std::optional<Figure> found;
};

struct ResultList final : Results {
    bool begin(std::string_view owner, const Element* /*element*/) override {
        prefix.assign(owner).append(owner.empty() ? "" : ".");
        return true;
    }
    void add(std::string_view name, double value, Absent /*absent*/) override {
        all.emplace_back(prefix + std::string(name), value);
    }

    std::string prefix;
    std::vector<std::pair<std::string, double>> all;
};

}  // namespace

Live::Live(std::shared_ptr<const Model> model, bool records) : model_(std::move(model)), run_(model_->make_run()) {
    if (records) run_->observe(this, false);
}

void Live::restore(const Snapshot& snapshot, std::optional<uint64_t> seed, std::optional<uint64_t> replication) {
    ReplicateOptions options;
    resume_from(options, snapshot);
    take_records();
    options.start(*run_, seed.value_or(snapshot.seed()), replication.value_or(snapshot.replication()));
}

bool Live::advance(Tick time, const std::atomic<bool>* cancel) {
    constexpr uint64_t instants_between_looks = 2048;
    while (run_->advance(time, instants_between_looks) && (run_->now() < time || run_->next_time() <= time)) {
        if (cancel != nullptr && *cancel) break;
    }
    return !run_->over();
}

Variable* Live::find_variable(std::string_view name) {
    const auto found = std::ranges::find(run_->variables(), name, &Variable::name);
    return found != run_->variables().end() ? &*found : nullptr;
}

const Figure* Live::find_figure(const std::string& name) {
    if (const auto known = figures_.find(name); known != figures_.end()) return &known->second;
    for (const Run::Identity& each : run_->elements()) {
        if (!name.starts_with(each.name) || name[each.name.size()] != '.') continue;
        FigurePicker picker(*run_, std::string_view(name).substr(each.name.size() + 1));
        each.element->figures(picker);
        if (picker.found) return &figures_.emplace(name, *picker.found).first->second;
    }
    return nullptr;
}

std::optional<double> Live::get(const std::string& name) {
    if (const Variable* variable = find_variable(name)) return variable->value;
    Frame frame{run_->now()};
    const Figure* figure = find_figure(name);
    return figure != nullptr ? std::optional(figure->read->eval(frame)) : std::nullopt;
}

void Live::set(const std::string& name, double value) {
    run_->forbid_hurry();
    if (Variable* variable = find_variable(name)) {
        const bool is_list = kind_of(variable->initial) == ValueKind::list;
        if (is_list != (kind_of(value) == ValueKind::list)) {
            throw ModelError("the variable '" + name + (is_list ? "' holds a list" : "' holds a single value"));
        }
        if (is_list) {
            run_->values().list_of(variable->value) = run_->values().list_of(value);
        } else {
            variable->value = value;
        }
        variable->changes.notify();
        return;
    }
    const Figure* figure = find_figure(name);
    if (figure == nullptr || figure->write == nullptr) {
        std::vector<std::string_view> names;
        for (const Variable& variable : run_->variables()) names.push_back(variable.name);
        throw ModelError("'" + name + "' is neither a variable nor state that scripts may assign",
                         suggest(name, names));
    }
    if (kind_of(value) != ValueKind::number && !figure->any_value) throw ModelError("'" + name + "' holds a number");
    Frame frame{run_->now()};
    figure->write->set(frame, value);
}

Element& Live::element(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Run::Identity& each : run_->elements()) {
        if (each.name == name) return *each.element;
        names.push_back(each.name);
    }
    throw ModelError("there is no element '" + std::string(name) + "'", suggest(name, names));
}

std::vector<std::pair<std::string, double>> Live::results() {
    ResultList list;
    run_->report(list);
    return std::move(list.all);
}

void Live::on_record(Tick time, std::string_view name, double value) {
    const bool plain = kind_of(value) <= ValueKind::unset;
    const std::string text = plain ? std::string() : run_->describe(value);
    const RecordRow row{run_->replication(), time, name, value, plain ? nullptr : &text};
    records_->add(std::span(&row, 1));
}

}  // namespace sluice::python
