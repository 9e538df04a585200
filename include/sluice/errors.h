// The two ways Sluice fails, and the collector that lets one load report every mistake.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// A position in a file, counted in characters from 1. Zero means unknown.
struct Place {
    uint32_t line = 0;
    uint32_t column = 0;

    friend bool operator==(Place, Place) = default;
};

/// One mistake or warning.
struct Diagnostic {
    std::string file;
    Place place;
    uint32_t length = 0;  ///< Characters to underline; 0 underlines the word at `place`.
    std::string message;  ///< The cause: lower case, no full stop.
    std::string hint;     ///< The likely fix; may be empty.
    std::string source_line;
    bool warning = false;

    /// `file:line:column: error: message`, the line, a caret and the hint. Ends with a new line.
    [[nodiscard]] std::string render() const;
};

/// A mistake in the model, its data or the call.
class ModelError : public std::exception {
public:
    static constexpr int status = 2;

    explicit ModelError(std::vector<Diagnostic> diagnostics);
    /// A mistake that has no place in a file, such as a bad option.
    explicit ModelError(std::string message, std::string hint = {});

    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }
    /// Every diagnostic, rendered, with no new line at the end.
    [[nodiscard]] const char* what() const noexcept override { return text_.c_str(); }

private:
    std::vector<Diagnostic> diagnostics_;
    std::string text_;
};

/// A run that cannot go on. The thrower gives the cause; the kernel fills in the rest on the way out.
class RunError : public std::exception {
public:
    static constexpr int status = 3;

    explicit RunError(std::string why, std::string fix = {}) : cause(std::move(why)), hint(std::move(fix)) {}

    std::string cause;
    std::string hint;
    std::optional<double> time;  ///< In the model's time unit.
    std::vector<std::string> elements;
    std::optional<uint64_t> replication;  ///< As shown to users, from 1.
    std::optional<uint64_t> seed;

    /// Renders the fields as they stand now.
    [[nodiscard]] const char* what() const noexcept override;

private:
    mutable std::string text_;
};

/// Collects the mistakes found in one file and in the files that it names.
class Diagnostics {
public:
    Diagnostics() = default;
    /// `text` is the file's content, from which lines are quoted. It must outlive the collector.
    Diagnostics(std::string file, std::string_view text) : file_(std::move(file)), text_(text) {}

    void error(Place place, std::string message, std::string hint = {}, uint32_t length = 0);
    void warning(Place place, std::string message, std::string hint = {}, uint32_t length = 0);
    /// Adds a diagnostic as it stands, such as one about a data file.
    void add(Diagnostic diagnostic);
    void add(const ModelError& error);

    /// Counts repeats too, so comparing it before and after a step tells whether the step failed.
    [[nodiscard]] size_t error_count() const { return error_count_; }
    [[nodiscard]] bool has_errors() const { return error_count_ != 0; }
    /// True once so many errors are held that more would be dropped, so that costly hints can be skipped.
    [[nodiscard]] bool full() const;
    [[nodiscard]] const std::string& file() const { return file_; }

    /// Errors and warnings without repeats, in the order of their places, this file first.
    [[nodiscard]] std::vector<Diagnostic> sorted() const;
    void throw_if_errors() const;

private:
    std::string file_;
    std::string_view text_;
    std::vector<Diagnostic> found_;
    size_t error_count_ = 0;
    size_t errors_held_ = 0;
    bool dropped_ = false;
};

/// "did you mean 'x'?" for the candidate nearest to `word`, or "" when none is near.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);

/// The same for any range of strings.
template <class Range>
std::string did_you_mean(std::string_view word, const Range& candidates) {
    const std::vector<std::string_view> views(std::begin(candidates), std::end(candidates));
    return did_you_mean(word, std::span<const std::string_view>(views));
}

inline std::string did_you_mean(std::string_view word, std::initializer_list<std::string_view> candidates) {
    return did_you_mean(word, std::span<const std::string_view>(candidates.begin(), candidates.size()));
}

/// As `did_you_mean`, but when none is near it lists the candidates: "use one of: a, b, c".
std::string suggest(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace sluice
