#include "model/load.h"

#include <fmt/core.h>
#include <sluice/table.h>

#include <algorithm>
#include <numeric>

#include "base/files.h"

namespace sluice {

Load::Load(const Document& its_document, const LoadOptions& its_options, Run& its_run, NamedTables tables_read)
    : document(its_document),
      options(its_options),
      run(its_run),
      diagnostics(its_document.diagnostics()),
      tables(std::move(tables_read)) {}

Setup Load::setup_of(const ModelScope& scope) {
    const auto& fields = scope.prefix().empty() ? Model::file_properties() : Model::component_properties();
    // No element's name is empty or ends in a dot, so this key is the scope's own.
    return {*scratch.make<LoadContext>(LoadContext{this, &scope}), &scope.body(), &fields,
            stream_key(0, scope.prefix()), scope.body().place()};
}

std::optional<double> Load::constant(const Node& source, const Site& site, Compiler::Want want) {
    if (source.is_null()) {
        diagnostics.error(source.place(), "a value is missing here", "give one, such as 0");
        return std::nullopt;
    }
    if (!looks_like_date(source.text())) {
        return compiler.constant(source, site, want);
    }
    const std::optional<Tick> time = date(source);
    return time ? std::optional(to_units(*time)) : std::nullopt;
}

std::optional<Tick> Load::date(const Node& source) {
    const std::string_view text = source.text();
    const auto length = static_cast<uint32_t>(text.size());
    const std::optional<Date> date = parse_date(text);
    if (!date) {
        const bool ambiguous = parse_date(text, DateOrder::day_first).has_value();
        diagnostics.error(
            source.place(),
            fmt::format(fmt::runtime(ambiguous ? "the date '{}' is ambiguous" : "'{}' is not a date"), text),
            "write it like 2024-03-31 or 2024-03-31 08:30", length);
        return std::nullopt;
    }
    if (!calendar.start) {
        diagnostics.error(source.place(), "this is a date, but the model has no run.start",
                          fmt::format("give the date of time 0, as in run: {{start: {}}}",
                                      format_date(date->microseconds).substr(0, 10)),
                          length);
        return std::nullopt;
    }
    return calendar.since_start(*date);
}

std::shared_ptr<const Table> Load::table(std::string_view file, std::string_view known_column) {
    ++tables_asked_for;
    for (const auto& [name, table] : tables) {
        if (name == file) {
            return table;
        }
    }
    if (options.check_file) {
        options.check_file(file);
    }
    std::string name(file);
    std::shared_ptr<const Table> table = options.tables->get(folder_of(document.path()), name, known_column);
    return tables.emplace_back(std::move(name), std::move(table)).second;
}

void Load::look_for(std::string_view file) const {
    if (options.check_file) {
        options.check_file(file);
    }
    check_readable(file.starts_with('/') ? std::string(file) : folder_of(document.path()).append(file));
}

std::string_view Load::keep(std::string_view text) {
    char* const copy = run.arena().make_array<char>(text.size());
    std::ranges::copy(text, copy);
    return {copy, text.size()};
}

void Load::count_step(Tick duration) {
    if (duration <= last_tick && duration != smallest_step) {
        smallest_step = std::gcd(smallest_step, duration);
    }
}

/// Every element of a type asks for the same keys, by the same literals, so their addresses make a good hash.
const PropertySpec* Load::find_spec(const std::vector<PropertySpec>& specs, std::string_view key) {
    const auto mixed = stream_key(reinterpret_cast<uintptr_t>(&specs), reinterpret_cast<uintptr_t>(key.data()));
    FoundSpec& cached = found_specs_[mixed % found_specs_.size()];
    if (cached.among != &specs || cached.spec->name != key) {
        const auto found = std::ranges::find(specs, key, &PropertySpec::name);
        if (found == specs.end()) {
            return nullptr;
        }
        cached = {&specs, &*found};
    }
    return cached.spec;
}

void Load::prefetch(uint32_t element, size_t stage) const {
    asm volatile("");  // Without it, GCC finds that the function has no effect and drops the calls.
    const Placed& placed = elements[element];
    if (stage == 0) {
        __builtin_prefetch(&placed);
        __builtin_prefetch(&placed.stream_key);
        __builtin_prefetch(&run.identity(element));
    } else if (stage == 1) {
        __builtin_prefetch(placed.node);
        constexpr uintptr_t usual_size = 448;
        for (uintptr_t offset = 0; offset < usual_size; offset += 64) {
            __builtin_prefetch(reinterpret_cast<const char*>(placed.context.self) + offset);
        }
    } else if (const std::span<const Entry> entries = placed.node->entries(); stage == 2) {
        __builtin_prefetch(entries.data());
        __builtin_prefetch(&entries.back());
    } else {
        __builtin_prefetch(entries.front().key.text().data());
        __builtin_prefetch(entries.back().key.text().data());
    }
}

void Load::give_up(Place place, std::string message, std::string hint) {
    diagnostics.error(place, std::move(message), std::move(hint));
    throw ModelError(diagnostics.sorted());
}

}  // namespace sluice
