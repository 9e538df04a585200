// All that one replication writes, for comparing runs byte for byte.
#pragma once

#include <sluice/report.h>
#include <sluice/snapshot.h>

#include <algorithm>

namespace sluice::test {

struct Journal {
    std::string text;  ///< The records, then the results.
    Tick end = 0;
};

inline Journal journal_of(const Model& model, ReplicateOptions options) {
    Journal journal;
    const TextSink sink = [&](std::string_view text) { journal.text += text; };
    options.replications = options.replications.value_or(1);
    options.on_records = records_csv(model, sink);
    const Outcome outcome = replicate(model, options);
    write_json(model, outcome, sink);
    journal.end = std::min(to_ticks(outcome.end_time.estimate().mean), model.settings().until);
    return journal;
}

/// Empty if there is none.
inline std::string first_difference(const Journal& got, const Journal& wanted) {
    if (got.text == wanted.text) return got.end == wanted.end ? "" : "it ends at another time";
    const auto at = static_cast<size_t>(std::ranges::mismatch(got.text, wanted.text).in1 - got.text.begin());
    const size_t start = at == 0 ? 0 : got.text.rfind('\n', at - 1) + 1;
    const auto line = [&](const std::string& text) { return text.substr(start, text.find('\n', at) - start); };
    return line(got.text) + "  SHOULD BE  " + line(wanted.text);
}

}  // namespace sluice::test
