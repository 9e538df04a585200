#include "script/compiler.h"

#include "base/text.h"
#include "script/builder.h"
#include "script/lists.h"

#include <fmt/core.h>

#include <algorithm>

namespace sluice {
namespace {

/// What `build` gives; or none, with its mistake reported.
template <class Build>
std::optional<Operand> reporting(Builder& builder, Build build) {
    try {
        return build();
    } catch (const ScriptError& error) {
        builder.program.scripts_failed = true;
        if (*error.what() != '\0') {
            builder.program.diagnostics.error(builder.source().place_at(error.offset), error.what(), error.fix);
        }
    } catch (const ScriptFailure& failure) {
        builder.program.scripts_failed = true;
        builder.program.diagnostics.error(builder.source().place_at(failure.offset), failure.reason, failure.hint);
    } catch (const ModelError& error) {
        builder.program.scripts_failed = true;
        builder.program.diagnostics.add(error);
    }
    return std::nullopt;
}

bool parses(std::string_view text) {
    try {
        parse_script(text);
        return true;
    } catch (const ScriptError&) {
        return false;
    }
}

/// Whether a scalar that may be a script or a word is a word.
bool is_word(const Node& source, const Scope& scope) {
    const std::string_view text = source.text();
    if (is_script_name(text)) {
        return source.quoted() ||
               (text != "pi" && !is_reserved_name(text) && scope.find(text).kind == Symbol::Kind::unknown);
    }
    const bool is_phrase = !text.empty() && !is_digit(text[0]) &&
                           std::ranges::all_of(text, [](char c) { return is_name_character(c) || c == ' '; });
    return (source.quoted() || is_phrase) && (text.empty() || !parses(text));
}

void check_attributes(const Program& program) {
    for (const auto& [name, places] : program.attributes_read) {
        const bool built_in = name == "id" || name == "age";
        const bool is_set = program.attributes_set.contains(name);
        for (const Place place : places) {
            if (built_in && is_set) {
                program.diagnostics.warning(
                    place, fmt::format("this is the item's own '{}', not the attribute that it arrives with", name),
                    "give that attribute or column another name");
            } else if (!built_in && !is_set) {
                std::vector<std::string_view> known(program.attributes_set.begin(), program.attributes_set.end());
                known.insert(known.end(), {"id", "age"});
                std::string hint = did_you_mean(name, known);
                if (hint.empty() && program.scripts_failed) {
                    continue;  // One of the scripts that failed may set it.
                }
                program.diagnostics.error(
                    place, fmt::format("nothing sets the attribute '{}'", name),
                    hint.empty() ? fmt::format("set it in a source's `on_create`: item.{} = 0", name) : hint);
            }
        }
    }
}

void check_states(const Program& program) {
    std::vector<std::string_view> known(program.run.state_count());
    for (size_t i = 0; i < known.size(); ++i) {
        known[i] = program.run.state_name(static_cast<State>(i));
    }
    for (const auto& [name, places] : program.states_named) {
        if (!program.any_state && !program.scripts_failed && std::ranges::find(known, name) == known.end()) {
            program.diagnostics.error(places.front(), fmt::format("nothing in this model has the state '{}'", name),
                                      suggest(name, known));
        }
    }
}

}  // namespace

Compiler::Compiler(Run& run, Diagnostics& diagnostics) : program_(std::make_unique<Program>(run, diagnostics)) {}

Compiler::~Compiler() = default;

Expr Compiler::compile(const Node& source, const Site& site, const Use& use) {
    Builder builder(*program_, site, use, false);
    const std::optional<double> plain = use.statements ? std::nullopt : parse_number(source.text());
    const std::optional<Operand> result = reporting(builder, [&] {
        const Operand whole = plain ? builder.constant(*plain) : builder.build(source);
        return use.statements || use.any_value ? whole : builder.as(Type::number, whole);
    });
    if (result && use.outline != nullptr) {
        *use.outline = builder.outline(*result->op);
    }
    return result ? Expr(result->op, builder.reads()) : Expr();
}

std::optional<double> Compiler::constant(const Node& source, const Site& site, Want want) {
    if (const std::optional<double> plain = parse_number(source.text())) {
        return plain;
    }
    Values& values = program_->run.values();
    if (want != Want::number && (source.is_list() || source.is_map())) {
        bool whole = true;
        const auto part = [&](const Node& node) {
            const std::optional<double> value = constant(node, site, node.quoted() ? Want::any_or_word : want);
            whole = whole && value;
            return value.value_or(0);
        };
        std::vector<double> entries;
        for (const Node& item : source.items()) {
            entries.push_back(part(item));
        }
        // A map is a table for lookup(): a list of [key, value] rows.
        for (const auto& [key, value] : source.entries()) {
            const double label = parse_number(key.text()).value_or(values.text(key.text()));
            entries.push_back(values.list({label, part(value)}));
        }
        return whole ? std::optional(values.list(std::move(entries))) : std::nullopt;
    }
    // A parameter written "red" is text, unless that names something.
    const bool may_be_word =
        want == Want::any_or_word ||
        (want == Want::any && source.quoted() && site.scope.find(source.text()).kind == Symbol::Kind::unknown);
    if (may_be_word && source.is_scalar() && is_word(source, site.scope)) {
        return values.text(source.text());
    }
    const Use use{.any_value = true};
    Builder builder(*program_, site, use, true);
    const std::optional<Operand> result = reporting(builder, [&] {
        const Operand value = builder.build(source);
        return want == Want::number ? builder.as(Type::number, value) : value;
    });
    return result ? std::optional(result->value()) : std::nullopt;
}

uint32_t Compiler::provide_attribute(std::string_view name) {
    program_->attributes_set.emplace(name);
    return program_->run.items().attribute(name);
}

void Compiler::finish() {
    check_attributes(*program_);
    check_states(*program_);
    if (program_->makes_lists && program_->items_may_hold_lists) {
        program_->run.watch_item_ends(program_->run.service<ListPool>());
    }
}

bool is_reserved_name(std::string_view name) {
    return name == "now" || name == "item" || name == "self" || name == "msg" ||
           (is_name(name) && !is_script_name(name));
}

}  // namespace sluice
