// Arrivals that are listed one by one, with their attributes.
#pragma once

#include <sluice/item.h>
#include <sluice/setup.h>

#include <vector>

namespace sluice {

/// Rows need not be in order of time. Those of one time keep their order.
class ArrivalLog {
public:
    /// Reads the `arrivals` of `source`: a list of maps, or a CSV file.
    explicit ArrivalLog(const Setup& source);

    [[nodiscard]] std::vector<Tick> sorted_times() const;
    /// Gives `item` the attributes of arrival number `index`, counted from 0.
    void apply(size_t index, Item& item) const {
        for (const Attribute& attribute : attributes_) {
            item.attribute(attribute.slot) = attribute.values[rows_[index]];
        }
    }

private:
    struct Attribute {
        uint32_t slot;
        std::vector<double> values;
    };

    void read_list(const Setup& arrivals);
    void read_table(const Setup& source, const Table& table);
    std::vector<double>& column(const Setup& setup, std::string_view name);

    std::vector<Tick> times_;
    std::vector<Attribute> attributes_;
    std::vector<size_t> rows_;  // In order of time.
};

}  // namespace sluice
