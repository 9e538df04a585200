// Building a Run, and the start and end of a replication.
#include <sluice/element.h>
#include <sluice/holder.h>
#include <sluice/run.h>

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "kernel/blame.h"
#include "kernel/in_turn.h"
#include "kernel/mail.h"

namespace sluice {

Run::Run(const RunSettings& settings) : settings_(settings), mail_(&service<Mail>()) {
    for (const char* name : {"idle", "busy", "blocked", "off_shift", "stopped", "breakdown"}) {
        state(name);
    }
    set_settings(settings);
}

Run::~Run() {
    for (const Identity& each : std::views::reverse(identities_)) {
        each.element->~Element();
    }
}

void Run::set_settings(const RunSettings& settings) {
    settings_ = settings;
    items_.set_limit(settings.max_items);
    set_dt(settings.dt);
}

void Run::set_dt(Tick dt) {
    settings_.dt = dt;
    longest_rare_delay_ = dt == 0 ? 0 : never;
}

Element& Run::add_element(const ElementType& type, std::string_view name, const Node* written) {
    Element& element =
        type.create_for != nullptr && written != nullptr ? *type.create_for(*this, *written) : *type.create(*this);
    element.run_ = this;
    element.index_ = static_cast<uint32_t>(identities_.size());
    identities_.push_back({&element, &type, name});
    return element;
}

Variable& Run::add_variable(std::string_view name, double initial) {
    const bool is_list = kind_of(initial) == ValueKind::list;
    const double value = is_list ? values_.mutable_list(values_.list_of(initial)) : initial;
    return variables_.emplace_back(Variable{std::string(name), value, initial, {}});
}

NamedTally& Run::tally(std::string_view name) {
    if (const auto found = tally_index_.find(name); found != tally_index_.end()) {
        return *found->second;
    }
    NamedTally& tally = tallies_.emplace_back(NamedTally{std::string(name), {}, {}});
    tally_index_.emplace(tally.name, &tally);
    return tally;
}

State Run::state(std::string_view name) {
    const double text = values_.text(name);
    const auto index = static_cast<size_t>(
        std::ranges::find_if(states_, [&](double each) { return same_value(each, text); }) - states_.begin());
    if (index == states_.size()) {
        if (index == UINT16_MAX) {
            throw RunError("the model has too many different reasons for stops");
        }
        states_.push_back(text);
    }
    return static_cast<State>(index);
}

std::string Run::describe(double value) const {
    switch (kind_of(value)) {
        case ValueKind::text: return std::string(values_.text_of(value));
        case ValueKind::element: return std::string(identities_[index_of(value)].name);
        case ValueKind::unset: return "nothing";
        case ValueKind::list: {
            std::string text;
            for (const double item : values_.list_of(value)) {
                text += (text.empty() ? "" : ", ") + describe(item);
            }
            return "[" + text + "]";
        }
        default: return fmt::format("{}", value);
    }
}

Service* Run::find_service(const std::type_info& type) const {
    const auto found = std::ranges::find_if(services_, [&](const Service* each) { return typeid(*each) == type; });
    return found == services_.end() ? nullptr : *found;
}

void Run::seal(Diagnostics& diagnostics) {
    constexpr size_t near_cache_bytes = 1 << 20;
    constexpr size_t far_cache_bytes = 16 << 20;
    flow_.check_routes(diagnostics);
    for (size_t index = 0; index < services_.size(); ++index) {  // NOLINT(modernize-loop-convert): it may grow
        services_[index]->check(diagnostics);
    }
    values_.seal();
    const size_t bytes = arena_.size() + element_arena_.size();
    prefetch_spacing_ = bytes <= near_cache_bytes ? 0 : (bytes <= far_cache_bytes ? 1 : 6);
}

void Run::observe(Observer* observer, bool trace) {
    observer_ = observer;
    if (std::exchange(tracing_, trace && observer != nullptr) != tracing_) {
        for (Holder* holder : flow_.holders()) {
            holder->update_shortcuts();
        }
    }
}

void Run::reseed(uint64_t seed, uint64_t replication) {
    seed_ = seed;
    replication_ = replication;
    for (const KeyedStream& each : streams_) {
        each.get() = Stream(seed, replication, each.key);
    }
    flow_.redraw_routes();
}

/// Forgets every event and item.
void Run::clear() {
    events_.clear();
    for (const Due& due : agenda_) {
        due.timer->state = Timer::State::idle;
    }
    agenda_.clear();
    items_.reset();
    ends_need_work_ = !item_end_watchers_.empty() || !items_.attribute_names().empty();
    flow_.reset();
    interrupts_ = 0;
    message_depth_ = 0;
    acting_ = nullptr;
    for (const Identity& each : identities_) {
        each.element->clear_for_reset();
    }
    woken_.clear();
    woken_observers_.clear();
    for (Watch* watch : watches_) {
        watch->woken_ = false;
        watch->wake();
    }
    forbid_hurry();
}

void Run::reset(uint64_t seed, uint64_t replication) {
    now_ = observed_since_ = 0;
    sequence_ = idle_instants_ = last_progress_ = pauses_ = 0;
    over_ = false;
    warm_ = settings_.warmup == 0;
    clear();
    values_.forget_replication();
    reseed(seed, replication);
    for (Variable& variable : variables_) {
        if (kind_of(variable.initial) == ValueKind::list) {
            values_.list_of(variable.value) = values_.list_of(variable.initial);
        } else {
            variable.value = variable.initial;
        }
    }
    clear_tallies();
    try {
        start();
    } catch (RunError& error) {
        over_ = true;
        annotate(error);
        throw;
    }
}

void Run::start() {
    std::ranges::for_each(services_, &Service::reset);
    each_in_turn(ordered_, &Element::reset);
    if (on_reset_) {
        on_reset_({});
    }
    each_in_turn(ordered_, &Element::run_reset_hook);
    each_in_turn(ordered_, [](Element* element) { on_behalf_of(*element, [&] { element->start(); }); });
    std::ranges::for_each(services_, &Service::start);
}

void Run::clear_tallies() {
    for (NamedTally& tally : tallies_) {
        tally.all.clear();
        tally.parts.clear();
    }
}

void Run::clear_statistics() {
    warm_ = true;
    observed_since_ = now_;
    clear_tallies();
    each_in_turn(ordered_, &Element::clear_statistics);
    std::ranges::for_each(services_, &Service::clear_statistics);
}

void Run::finish() {
    if (!warm_) {
        clear_statistics();
    }
    over_ = true;
    acting_ = nullptr;
    std::ranges::for_each(services_, &Service::check_deadlock);
    std::ranges::for_each(services_, &Service::finish);
}

void Run::report(Results& results) {
    for (const Identity& each : identities_) {
        if (results.begin(each.name, each.element)) {
            each.element->report(results);
        }
    }
    for (const Variable& variable : variables_) {
        report_variable(results, variable);
    }
    for (const NamedTally& tally : tallies_) {
        if (results.begin(tally.name, nullptr)) {
            report_tally(results, "", tally.all);
        }
        if (!tally.parts.empty() && results.begin("", nullptr)) {
            tally.parts.report(*this, results, tally.name);
        }
    }
    try {
        acting_ = nullptr;
        for (Service* service : services_) {
            service->report(results);
        }
    } catch (RunError& error) {
        annotate(error);
        throw;
    }
}

void Run::report_variable(Results& results, const Variable& variable) const {
    if (kind_of(variable.value) == ValueKind::number) {
        if (results.begin(variable.name, nullptr)) {
            results.add("final", variable.value);
        }
    } else if (kind_of(variable.value) == ValueKind::list && results.begin("", nullptr)) {
        size_t index = 0;
        for (const double value : values_.list_of(variable.value)) {
            if (kind_of(value) == ValueKind::number) {
                results.add(fmt::format("{}[{}].final", variable.name, index), value);
            }
            ++index;
        }
    }
}

void Run::annotate(RunError& error) const {
    error.time = error.time.value_or(to_units(now_));
    error.replication = replication_;
    error.seed = seed_;
    if (const auto* element = dynamic_cast<const Element*>(acting_); element != nullptr && error.elements.empty()) {
        error.elements.emplace_back(element->name());
    }
}

void Run::announce_end(Item& item) {
    for (Service* service : item_end_watchers_) {
        service->on_item_end(item);
    }
    items_.clear_attributes(item);
    items_.release(item);
}

}  // namespace sluice
