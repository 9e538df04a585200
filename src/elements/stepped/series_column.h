// The times and values of a series. The table keeps them, so that loading a model again converts nothing.
#pragma once

#include <sluice/table.h>

#include "elements/stepped/track.h"

namespace sluice {

struct SeriesTimes {
    std::string key;  ///< Says how they were read.
    size_t column = 0;
    std::vector<Tick> stamps;  ///< They rise, and may start before 0.
    Tick interval = 0;         ///< Between any two rows, if that is always the same.
    /// In a regular series, the first row after each run of rows that is left out.
    std::vector<size_t> after_holes;

    /// Throws ModelError.
    static std::shared_ptr<const SeriesTimes> read(const Table& table, size_t column, TableFormat format,
                                                   const RunSettings& settings);
};

/// What a model says about missing values.
struct Filling {
    enum class Method : uint8_t { none, linear, hold, constant };

    Method method = Method::none;
    double value = 0;
    std::vector<double> codes;
};

class SeriesColumn final : public Recording {
public:
    /// Throws ModelError.
    SeriesColumn(std::shared_ptr<const Table> table, std::shared_ptr<const SeriesTimes> times, size_t column,
                 TableFormat format, Filling filling);

    /// Makes it the records of `track`, whose kind is set.
    void lend(Track& track);

    [[nodiscard]] ModelError bad_record(size_t index, double least, std::string_view reader) const override;
    [[nodiscard]] ModelError out_of_range(Tick time, std::string_view reader) const override;
    [[nodiscard]] std::span<const size_t> suspects() const override;

private:
    struct Data;

    std::shared_ptr<const Table> table_;
    std::shared_ptr<const SeriesTimes> times_;
    size_t column_;
    TableFormat format_;
    Filling filling_;
    std::shared_ptr<const Data> data_;
};

}  // namespace sluice
