// Columns of a table as records.
#pragma once

#include <sluice/stepped.h>

#include <deque>

#include "elements/stepped/series_column.h"

namespace sluice {

/// It makes no steps: its readers look straight into the table, which all Runs share.
class Series : public Stepped {
public:
    static ElementType declare();

    void shape(const Setup& setup) override;
    void configure(const Setup& setup) override;

private:
    void step() override {}

    std::vector<Output*> outputs_;
    std::deque<SeriesColumn> columns_;
};

}  // namespace sluice
