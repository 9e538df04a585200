// What a model will report, known before it has run.
#pragma once

#include <sluice/model.h>

namespace sluice {

class ResultNames final : private Results {
public:
    explicit ResultNames(const Model& model);

    [[nodiscard]] bool is_random() const { return random_; }
    /// A few results that sum the model up: its outputs and what its sinks see, or else its other averages.
    [[nodiscard]] std::vector<std::string> headline() const;
    /// Those, and its waits and utilizations.
    [[nodiscard]] std::vector<std::string> main() const;
    /// The results that match, or `pattern` itself if it may name one that appears only as the model runs. Throws
    /// ModelError, with the nearest name, if it can match none.
    [[nodiscard]] std::vector<std::string> matching(const std::string& pattern) const;
    void check_pattern(const std::string& pattern) const { std::ignore = matching(pattern); }
    /// Throws ModelError unless it can be the name of one result.
    void check_name(const std::string& name) const;

private:
    enum class Rank : uint8_t { output, sink, station, other, minor };

    bool begin(std::string_view owner, const Element* element) override;
    void add(std::string_view name, double value, Absent absent) override;
    [[nodiscard]] Rank rank_of(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> first_of(std::initializer_list<Rank> ranks) const;

    std::vector<std::string> names_;
    std::vector<Rank> ranks_;
    std::string prefix_;
    const Element* element_ = nullptr;
    bool complete_ = true;
    bool random_ = false;
};

/// Whether it is a sample of a watched value, such as `tank.level@2.5`, which tables leave out.
inline bool is_timed_sample(std::string_view result) { return result.find('@') != std::string_view::npos; }

}  // namespace sluice
