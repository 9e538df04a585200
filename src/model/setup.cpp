#include <fmt/core.h>
#include <sluice/setup.h>
#include <sluice/table.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "model/load.h"
#include "model/references.h"

namespace sluice {
namespace {

Site site_of(const LoadContext& context, const Setup& setup) {
    return {*context.scope, context.self, setup.stream_key()};
}

/// The value of the parameter that `text` names, or `unset`.
double named_constant(const LoadContext& context, std::string_view text) {
    const Symbol symbol = context.scope->find(text);
    if (symbol.kind == Symbol::Kind::formula) {
        return context.load->constant(*symbol.source, {*symbol.scope}, Compiler::Want::any).value_or(unset);
    }
    return symbol.kind == Symbol::Kind::constant ? symbol.value : unset;
}

std::string_view through_parameter(const LoadContext& context, std::string_view text) {
    const double value = named_constant(context, text);
    return kind_of(value) == ValueKind::text ? context.load->run.values().text_of(value) : text;
}

}  // namespace

// Parts.

Setup Setup::part(const Node* node, std::string_view key) const {
    Setup part(*context_, node, nullptr, stream_key(), place());
    part.key_ = key;
    return part;
}

Setup Setup::operator[](std::string_view key) const {
    Setup property = part(node_ != nullptr ? node_->find(key) : nullptr, key);
    property.siblings_ = fields();
    return property;
}

const PropertySpec* Setup::spec() const {
    return siblings_ != nullptr ? context_->load->find_spec(*siblings_, key_) : spec_;
}

const std::vector<PropertySpec>* Setup::fields() const {
    if (siblings_ == nullptr) {
        return fields_;
    }
    return spec() != nullptr ? &spec()->fields : nullptr;
}

std::vector<Setup> Setup::items() const {
    std::vector<Setup> items;
    if (node_ == nullptr) {
        return items;
    }
    if (!node_->is_list()) {
        error(subject() + " must be a list",
              "write it as [a, b, c], or with each entry on a line that starts with '- '");
    }
    const uint64_t list_key = stream_key();
    items.reserve(node_->items().size());
    for (const Node& node : node_->items()) {
        Setup item(*context_, &node, fields(), sluice::stream_key(list_key, items.size()), place());
        item.spec_ = spec();
        items.push_back(item);
    }
    return items;
}

std::vector<Setup> Setup::entries() const {
    std::vector<Setup> entries;
    if (node_ == nullptr) {
        return entries;
    }
    if (!node_->is_map()) {
        error(subject() + " must be a map", "write it as {name: value, ...}, or with each entry on its own line");
    }
    for (const Entry& entry : node_->entries()) {
        entries.push_back(part(&entry.value, entry.key.text()));
        entries.back().parent_ = entry.key.place();
    }
    return entries;
}

Setup Setup::with_fields(const std::vector<PropertySpec>& fields) const {
    Setup checked = *this;
    checked.spec_ = spec();
    checked.fields_ = &fields;
    checked.siblings_ = nullptr;
    if (node_ != nullptr) {
        Load& load = *context_->load;
        const size_t losses = load.keys.losses();
        checked.node_ = load.keys.check(*node_, {subject(), fields});
        if (load.keys.losses() != losses) {
            checked.context_ =
                load.scratch.make<LoadContext>(LoadContext{&load, context_->scope, context_->self, true});
        }
    }
    return checked;
}

uint64_t Setup::stream_key() const { return key_.empty() ? outer_key_ : sluice::stream_key(outer_key_, key_); }

/// What is given, or else the default.
std::optional<Node> Setup::source() const {
    if (node_ == nullptr) {
        const PropertySpec* const declared = spec();
        const bool has_default = declared != nullptr && !declared->fallback.empty();
        return has_default ? std::optional(Node::scalar(declared->fallback, parent_)) : std::nullopt;
    }
    if (node_->is_null()) {
        error(subject() + " has no value", "give it one, or remove it");
        return std::nullopt;
    }
    if (node_->is_map()) {
        error(subject() + " cannot be a map", "if it is a script, put it in quotes");
        return std::nullopt;
    }
    return node_->text() == ".inf" ? Node::scalar("inf", node_->place()) : *node_;
}

std::optional<Node> Setup::single_value() const {
    if (node_ != nullptr && node_->is_list()) {
        error(subject() + " must be one value, not a list", "remove the brackets");
        return std::nullopt;
    }
    return source();
}

std::string Setup::subject() const {
    if (!key_.empty()) {
        return fmt::format("'{}'", key_);
    }
    return spec() != nullptr ? fmt::format("an entry of '{}'", spec()->name) : "this";
}

// Scripts and values.

Expr Setup::expression(const Use& use) const {
    const std::optional<Node> script = source();
    if (!script) {
        return {};
    }
    const Expr expr = context_->load->compiler.compile(*script, site_of(*context_, *this), use);
    // A script that names something broken fails with no error of its own, and leaves the network just as unsure.
    if (!expr && context_->self != nullptr) {
        context_->load->incomplete = true;
    }
    if (const std::optional<double> constant = use.statements || use.any_value ? std::nullopt : expr.constant()) {
        return in_range(*constant) ? expr : Expr();
    }
    return expr;
}

void Setup::duration(Duration& duration, const Use& use) const {
    Use as_duration = use;
    as_duration.duration = true;
    const Expr expr = expression(as_duration);
    const std::optional<double> constant = expr.constant();
    if (expr && (!constant || counted_ticks(*constant))) {
        duration.set(run(), expr, key_);
    }
}

bool Setup::in_range(double value) const {
    const PropertySpec* const range = spec();
    if (std::isnan(value)) {
        error(subject() + " is not a number", "look for 0 / 0, or the root or logarithm of a negative number");
    } else if (range != nullptr && value < range->min) {
        error(fmt::format("{} cannot be {}", subject(), value), fmt::format("make it {} or more", range->min));
    } else if (range != nullptr && value > range->max) {
        error(fmt::format("{} cannot be {}", subject(), value), fmt::format("make it {} or less", range->max));
    } else {
        return true;
    }
    return false;
}

double Setup::number(double otherwise) const {
    const std::optional<Node> script = single_value();
    const auto value =
        script ? context_->load->constant(*script, site_of(*context_, *this), Compiler::Want::number) : std::nullopt;
    return value && in_range(*value) ? *value : otherwise;
}

double Setup::value() const {
    const std::optional<Node> script = source();
    const Compiler::Want want = Compiler::Want::any_or_word;
    return script ? context_->load->constant(*script, site_of(*context_, *this), want).value_or(unset) : unset;
}

std::vector<double> Setup::numbers() const {
    std::vector<double> numbers;
    if (node_ != nullptr && node_->is_list()) {
        std::ranges::transform(items(), std::back_inserter(numbers), [](const Setup& item) { return item.number(); });
        return numbers;
    }
    const std::optional<Node> script = source();
    const auto value =
        script ? context_->load->constant(*script, site_of(*context_, *this), Compiler::Want::any) : std::nullopt;
    if (!value) {
        return numbers;
    }
    if (kind_of(*value) == ValueKind::list) {
        numbers = run().values().list_of(*value);
        if (std::ranges::all_of(numbers, [](double each) { return kind_of(each) == ValueKind::number; })) {
            return std::ranges::all_of(numbers, [this](double each) { return in_range(each); }) ? numbers
                                                                                                : std::vector<double>();
        }
    }
    error(subject() + " must be a list of numbers", "write it as [1, 2, 3]");
    return {};
}

// Times.

std::optional<Tick> Setup::counted_ticks(double units) const {
    if (units < 0) {
        error(fmt::format("{} is negative: {}", subject(), units), "a time or a duration must be 0 or more");
        return std::nullopt;
    }
    context_->load->count_step(to_ticks(units));
    return to_ticks(units);
}

Tick Setup::ticks(Tick otherwise) const {
    const std::optional<Node> script = single_value();
    if (!script) {
        return otherwise;
    }
    Load& load = *context_->load;
    std::optional<Tick> time;
    if (looks_like_date(script->text())) {
        time = load.date(*script);
    } else if (const std::optional<int64_t> clock = parse_clock(script->text())) {
        if (load.calendar.start && load.calendar.start->microseconds % microseconds_per_day != 0) {
            error("this could be a time of day or a time since run.start", "add the date, or write a duration: 90 min");
            return otherwise;
        }
        time = load.calendar.ticks(*clock);
    } else {
        const double units = number(NAN);
        return std::isnan(units) ? otherwise : counted_ticks(units).value_or(otherwise);
    }
    if (time && *time < 0) {
        error("this date is before run.start", "make it later, or run.start earlier");
        return otherwise;
    }
    load.count_step(time.value_or(0));
    return time.value_or(otherwise);
}

std::vector<Tick> Setup::times() const {
    std::vector<Tick> times;
    if (node_ != nullptr && node_->is_list()) {
        std::ranges::transform(items(), std::back_inserter(times), [](const Setup& item) { return item.ticks(); });
    } else {
        std::ranges::transform(numbers(), std::back_inserter(times),
                               [this](double units) { return counted_ticks(units).value_or(0); });
    }
    return times;
}

// Words.

int Setup::choice() const {
    const std::vector<std::string_view>& choices = spec()->choices;
    const auto position = [&](std::string_view word) { return std::ranges::find(choices, word) - choices.begin(); };
    const auto count = std::ssize(choices);
    if (const std::optional<Node> word = node_ != nullptr ? single_value() : std::nullopt) {
        const std::string_view meant =
            position(word->text()) < count ? word->text() : through_parameter(*context_, word->text());
        if (position(meant) < count) {
            return static_cast<int>(position(meant));
        }
        error(fmt::format("{} cannot be '{}'", subject(), meant), suggest(meant, choices));
    }
    return static_cast<int>(position(spec()->fallback) % count);
}

bool Setup::flag() const {
    const std::optional<Node> word = single_value();
    const std::string lower = word ? lower_case(word->text()) : "false";
    if (lower == "true" || lower == "false") {
        return lower == "true";
    }
    const double value = parse_number(lower).value_or(named_constant(*context_, word->text()));
    if (value != 0 && value != 1) {
        error(fmt::format("{} cannot be '{}'", subject(), word->text()), "write true or false");
    }
    return value == 1;
}

std::string_view Setup::text() const {
    const std::optional<Node> word = single_value();
    return word ? word->text() : std::string_view();
}

Element* Setup::element() const {
    const std::optional<Node> name = single_value();
    return name ? find_element(*context_->load, *context_->scope, *name) : nullptr;
}

std::vector<Element*> Setup::elements() const {
    std::vector<Element*> elements;
    std::vector<Target> found;
    const std::optional<Node> names = source();
    for (const Node& name : names ? one_or_more(*names) : std::span<const Node>()) {
        if (!Reference(*context_->load, *context_->scope, name, trim(name.text())).follow(Direction::input, found)) {
            return elements;
        }
    }
    for (const Target& target : found) {
        if (!target.port.empty()) {
            error(subject() + " names a port", "name the element alone");
            return {};
        }
        elements.push_back(target.element);
    }
    if (names && elements.empty()) {
        error(subject() + " names no element", "name at least one");
    }
    return elements;
}

Element* Setup::key_element() const {
    return find_element(*context_->load, *context_->scope, Node::scalar(key_, parent_));
}

std::shared_ptr<const Table> Setup::table(std::string_view known_column) const {
    const std::optional<Node> file = single_value();
    try {
        return file ? context_->load->table(through_parameter(*context_, file->text()), known_column) : nullptr;
    } catch (const ModelError& failure) {
        for (const Diagnostic& diagnostic : failure.diagnostics()) {
            if (diagnostic.place.line != 0) {
                diagnostics().add(diagnostic);
            } else {
                const std::string which = diagnostic.file.empty() ? "" : fmt::format("'{}': ", diagnostic.file);
                error(which + diagnostic.message, diagnostic.hint);
            }
        }
        return nullptr;
    }
}

std::string_view Setup::picture_file() const {
    const std::string_view name = text();
    try {
        if (!name.empty()) {
            context_->load->look_for(name);
        }
    } catch (const ModelError& failure) {
        warning(failure.diagnostics().front().message, failure.diagnostics().front().hint);
    }
    return name;
}

uint32_t Setup::provide_attribute(std::string_view name) const {
    return context_->load->compiler.provide_attribute(name);
}

// Mistakes.

void Setup::error(std::string message, std::string hint) const {
    const bool about_the_whole = node_ == nullptr || (node_->is_map() && spec() == nullptr);
    if (!context_->damaged || !about_the_whole) {
        const std::string_view text = node_ != nullptr ? node_->text() : std::string_view();
        const size_t length = text.empty() ? 0 : count_characters(line_of(text, 1)) + (node_->quoted() ? 2 : 0);
        diagnostics().error(place(), std::move(message), std::move(hint), static_cast<uint32_t>(length));
    }
}

void Setup::warning(std::string message, std::string hint) const {
    if (!context_->damaged && !context_->load->incomplete) {
        diagnostics().warning(place(), std::move(message), std::move(hint));
    }
}

Diagnostics& Setup::diagnostics() const { return context_->load->diagnostics; }
Run& Setup::run() const { return context_->load->run; }

}  // namespace sluice
