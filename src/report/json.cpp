#include "report/json.h"

#include <sluice/model.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

namespace sluice {

void put_json_text(TextBuffer& out, std::string_view text) {
    const auto plain = [](unsigned char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, plain)) {
        out.put('"');
        out.put(text);
        out.put('"');
    } else {
        out.put(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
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
    if (outcome.cancelled) out.put("  \"interrupted\": true,\n");
    out.put("  \"results\": ");
    put_json_results(out, outcome, "  ");
    out.put("\n}\n");
    out.flush();
}

}  // namespace sluice
