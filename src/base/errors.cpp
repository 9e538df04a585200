#include <fmt/format.h>

#include <sluice/errors.h>
#include <sluice/limits.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/nearest.h"
#include "base/text.h"

namespace sluice {
namespace {

constexpr size_t widest_excerpt = 160;
constexpr size_t most_names_listed = 24;

/// The byte at which character `index` (from 0) starts.
size_t byte_of_character(std::string_view text, size_t index) {
    for (size_t at = 0; at < text.size(); ++at) {
        if (starts_character(text[at]) && index-- == 0) {
            return at;
        }
    }
    return text.size();
}

/// The source line with a caret under it. A long line is cut down to the part around the caret.
std::string excerpt(const Diagnostic& diagnostic) {
    std::string_view line = diagnostic.source_line;
    size_t column = std::max(diagnostic.place.column, 1U) - 1;
    const size_t skipped = column > widest_excerpt * 3 / 4 ? column - (widest_excerpt / 2) : 0;
    line.remove_prefix(byte_of_character(line, skipped));
    line = line.substr(0, byte_of_character(line, widest_excerpt));
    column -= skipped;

    std::string text = fmt::format("{:>5} | {}\n", diagnostic.place.line, printable(line, false));
    if (diagnostic.place.column == 0) {
        return text;
    }
    const std::string_view rest = line.substr(byte_of_character(line, column));
    const std::string_view word(rest.begin(), std::find_if_not(rest.begin(), rest.end(), is_name_character));
    const size_t length = std::min(diagnostic.length != 0 ? diagnostic.length : count_characters(word),  //
                                   count_characters(rest));
    const size_t margin = std::max<size_t>(5, fmt::formatted_size("{}", diagnostic.place.line));
    return text + fmt::format("{:{}} | {:{}}{:~<{}}\n", "", margin, "", column, "^", std::max<size_t>(length, 1));
}

/// Edits needed to turn `a` into `b`, where swapping two neighbours is one edit.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> two_back(b.size() + 1);
    std::vector<size_t> previous(b.size() + 1);
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (size_t i = 1; i <= a.size(); ++i) {
        two_back.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_back[j - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::string Diagnostic::render() const {
    std::string text = printable(file, false);
    if (place.line != 0) {
        text += fmt::format(":{}:{}", place.line, std::max(place.column, 1U));
    }
    text +=
        fmt::format("{}{}: {}\n", text.empty() ? "" : ": ", warning ? "warning" : "error", printable(message, true));
    if (!source_line.empty()) {
        text += excerpt(*this);
    }
    if (!hint.empty()) {
        text += fmt::format("  {}\n", printable(hint, true));
    }
    return text;
}

ModelError::ModelError(std::vector<Diagnostic> diagnostics) : diagnostics_(std::move(diagnostics)) {
    for (const Diagnostic& diagnostic : diagnostics_) {
        text_ += diagnostic.render();
    }
    if (!text_.empty()) {
        text_.pop_back();
    }
}

ModelError::ModelError(std::string message, std::string hint)
    : ModelError(std::vector<Diagnostic>{{{}, {}, 0, std::move(message), std::move(hint), {}, false}}) {}

const char* RunError::what() const noexcept {
    try {
        std::string text = "error: the run failed";
        if (time) {
            text += " at time " + plain_decimal(*time);
        }
        text += ": " + cause;
        if (!elements.empty()) {
            const size_t listed = std::min(elements.size(), most_names_listed);
            text += fmt::format("\n  elements: {}", fmt::join(std::span(elements).first(listed), ", "));
            if (listed < elements.size()) {
                text += fmt::format(" and {} more", elements.size() - listed);
            }
        }
        if (replication && seed) {
            text += fmt::format("\n  replication {}, seed {}", *replication, *seed);
        }
        if (!hint.empty()) {
            text += "\n  " + hint;
        }
        text_ = printable(text, true);
        return text_.c_str();
    } catch (const std::exception&) {
        return cause.c_str();
    }
}

void Diagnostics::error(Place place, std::string message, std::string hint, uint32_t length) {
    add({file_, place, length, std::move(message), std::move(hint), {}, false});
}

void Diagnostics::warning(Place place, std::string message, std::string hint, uint32_t length) {
    add({file_, place, length, std::move(message), std::move(hint), {}, true});
}

void Diagnostics::add(Diagnostic diagnostic) {
    error_count_ += diagnostic.warning ? 0 : 1;
    // The members of an array share one definition, so each would repeat its mistakes under its own name.
    const auto repeats = [&](const Diagnostic& held) {
        return held.place == diagnostic.place && held.file == diagnostic.file && held.warning == diagnostic.warning &&
               (held.message == diagnostic.message || (held.place.column != 0 && held.hint == diagnostic.hint));
    };
    if (std::any_of(found_.begin(), found_.end(), repeats)) {
        return;
    }
    if (diagnostic.warning ? found_.size() - errors_held_ >= limits::diagnostics : full()) {
        dropped_ = dropped_ || !diagnostic.warning;
        return;
    }
    if (diagnostic.source_line.empty() && diagnostic.file == file_) {
        diagnostic.source_line = line_of(text_, diagnostic.place.line);
    }
    errors_held_ += diagnostic.warning ? 0 : 1;
    found_.push_back(std::move(diagnostic));
}

void Diagnostics::add(const ModelError& error) {
    for (const Diagnostic& diagnostic : error.diagnostics()) {
        add(diagnostic);
    }
}

bool Diagnostics::full() const { return errors_held_ >= limits::diagnostics; }

std::vector<Diagnostic> Diagnostics::sorted() const {
    const auto key = [this](const Diagnostic& d) {
        return std::tuple(d.file != file_, std::string_view(d.file), d.place.line, d.place.column);
    };
    std::vector<Diagnostic> all = found_;
    std::stable_sort(all.begin(), all.end(), [&](const Diagnostic& a, const Diagnostic& b) { return key(a) < key(b); });
    if (dropped_) {
        all.push_back(
            {file_, {}, 0, "there are more mistakes than are shown", "fix these, then check again", {}, false});
    }
    return all;
}

void Diagnostics::throw_if_errors() const {
    if (has_errors()) {
        throw ModelError(sorted());
    }
}

std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr size_t longest_word = 200;
    if (word.size() > longest_word) {
        return {};
    }
    const std::string lower = lower_case(word);
    size_t best_distance = std::clamp<size_t>((word.size() + 1) / 3, 1, 3) + 1;
    std::string_view best;
    for (const std::string_view candidate : candidates) {
        const size_t gap = std::max(word.size(), candidate.size()) - std::min(word.size(), candidate.size());
        if (gap >= best_distance || candidate == word) {
            continue;
        }
        const size_t distance = edit_distance(lower, lower_case(candidate));
        if (distance < best_distance && distance < std::max(word.size(), candidate.size())) {
            best_distance = distance;
            best = candidate;
        }
    }
    return best.empty() ? std::nullopt : std::optional(best);
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
    const std::optional<std::string_view> best = nearest(word, candidates);
    return best ? fmt::format("did you mean '{}'?", *best) : std::string();
}

std::string suggest(std::string_view word, std::span<const std::string_view> candidates) {
    std::string near = did_you_mean(word, candidates);
    if (!near.empty() || candidates.empty()) {
        return near;
    }
    const auto listed = candidates.first(std::min(candidates.size(), most_names_listed));
    return fmt::format("use one of: {}{}", fmt::join(listed, ", "), listed.size() < candidates.size() ? ", ..." : "");
}

}  // namespace sluice
