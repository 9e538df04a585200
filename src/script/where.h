// How an op fails a run, naming its place in the model.
#pragma once

#include <sluice/document.h>
#include <sluice/errors.h>
#include <sluice/value.h>

#include <cmath>
#include <string>
#include <string_view>

namespace sluice {

class Run;

/// What an op throws. When that happens at load, the compiler reports `reason` at `offset` instead.
struct ScriptFailure : RunError {
    using RunError::RunError;

    std::string reason;
    uint32_t offset = 0;
};

/// What the ops of one script share.
struct Origin {
    Run* run;
    const std::string* file;
    Node source;
};

/// A place in a script. The line and column are only worked out on failure.
struct Where {
    const Origin* origin = nullptr;
    uint32_t offset = 0;

    [[nodiscard]] Run& run() const { return *origin->run; }
    [[noreturn]] void fail(const std::string& cause, std::string hint = {}) const;
    /// Fails with "expected `wanted` but found" the value.
    [[noreturn]] void refuse(double value, std::string_view wanted) const;

    /// `value`, which must be of that kind.
    [[nodiscard]] double as(ValueKind kind, double value) const {
        if (kind_of(value) != kind) [[unlikely]] {
            refuse_kind(value, kind);
        }
        return value;
    }
    [[nodiscard]] double number(double value) const { return std::isnan(value) ? as(ValueKind::number, value) : value; }
    [[nodiscard]] const std::vector<double>& list(double value) const;

    /// `index` as a position among `size` entries.
    [[nodiscard]] size_t position(double index, size_t size) const {
        if (index >= 0 && index < static_cast<double>(static_cast<int64_t>(size))) [[likely]] {
            const auto whole = static_cast<int64_t>(index);
            if (static_cast<double>(whole) == index) [[likely]] {
                return static_cast<size_t>(whole);
            }
        }
        refuse_index(index, size);
    }

private:
    [[noreturn]] void refuse_kind(double value, ValueKind kind) const;
    [[noreturn]] void refuse_index(double index, size_t size) const;
};

/// "a number", "text" and so on.
std::string_view kind_name(ValueKind kind);
/// A value with its kind, for messages: `the text "red"`.
std::string mention(const Run& run, double value);

}  // namespace sluice
