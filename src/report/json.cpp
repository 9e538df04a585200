#include "report/json.h"

#include <sluice/model.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

namespace sluice {

std::string json_text(std::string_view text) {
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_number(double value) { return std::isfinite(value) ? fmt::to_string(value + 0) : "null"; }

std::string json_estimate(Estimate estimate) {
    return fmt::format(R"({{"mean": {}, "half_width": {}}})", json_number(estimate.mean),
                       json_number(estimate.half_width));
}

std::string json_parameters(std::span<const Assignment> parameters) {
    std::vector<std::string> entries;
    for (const Assignment& one : parameters) {
        const bool plain = one.number && std::isfinite(*one.number);
        entries.push_back(json_text(one.name) + ": " + (plain ? json_number(*one.number) : json_text(one.text)));
    }
    return fmt::format("{{{}}}", fmt::join(entries, ", "));
}

void put_json_text(TextBuffer& out, std::string_view text) {
    const auto plain = [](unsigned char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, plain)) {
        out.put('"');
        out.put(text);
        out.put('"');
    } else {
        out.put(json_text(text));
    }
}

void put_json_number(TextBuffer& out, double value) {
    if (std::isfinite(value)) {
        out.put_number(value);
    } else {
        out.put("null");
    }
}

void put_json_results(TextBuffer& out, const Outcome& outcome, std::string_view indent) {
    out.put('{');
    bool first = true;
    outcome.each([&](std::string_view name, Estimate estimate) {
        if (!std::exchange(first, false)) out.put(',');
        out.end_line();
        out.put(indent);
        out.put("  ");
        put_json_text(out, name);
        out.put(R"(: {"mean": )");
        put_json_number(out, estimate.mean);
        out.put(R"(, "half_width": )");
        put_json_number(out, estimate.half_width);
        out.put('}');
    });
    out.end_line();
    out.put(indent);
    out.put('}');
}

void write_json(const Model& model, const Outcome& outcome, const TextSink& sink) {
    TextBuffer out(sink);
    out.put("{\n  \"model\": ");
    put_json_text(out, model.name());
    out.put(fmt::format(",\n  \"seed\": {},\n  \"replications\": {},\n", outcome.seed, outcome.replications));
    if (model.automatic_warmup()) out.put(fmt::format("  \"warmup\": {},\n", outcome.warmup));
    if (outcome.batches != 0) out.put(fmt::format("  \"batches\": {},\n", outcome.batches));
    if (outcome.cancelled) out.put("  \"interrupted\": true,\n");
    out.put("  \"results\": ");
    put_json_results(out, outcome, "  ");
    out.put("\n}\n");
    out.flush();
}

}  // namespace sluice
