// The tables of a saved state, matched to one Run.
#pragma once

#include <sluice/element.h>

#include "snapshot/wire.h"

namespace sluice {

class StateTables {
public:
    /// Reads the tables off the front of `in`.
    StateTables(Decoder& in, Run& run);

    [[nodiscard]] std::string_view word(uint64_t place) const { return entry(words_, place); }
    double value(Decoder& in) { return own_value(std::bit_cast<double>(in.fixed<8>())); }
    /// 0 stands for none.
    [[nodiscard]] Element* element(uint64_t number) const {
        return number == 0 ? nullptr : entry(elements_, number - 1);
    }
    /// Made when first asked for.
    Item& item(uint64_t place);
    /// The same for an item that goes in a list, which it may do once only.
    Item& listed_item(uint64_t place);
    void read_timer(Decoder& in, Timer& timer);
    /// Once every field is read.
    void check_items() const;

private:
    struct List {
        double value;
        size_t depth;
        size_t entries;  // Those of the lists inside it included.
    };
    struct SavedItem {
        std::string_view bytes;
        Item* item = nullptr;
        bool listed = false;
    };

    template <class Entry>
    static const Entry& entry(const std::vector<Entry>& table, uint64_t place) {
        if (place >= table.size()) refuse_snapshot("it refers to something that it does not hold");
        return table[place];
    }

    void match_elements(Decoder& in);
    void match_attributes(Decoder& in);
    void read_lists(Decoder& in);
    double own_value(double saved);
    Item& make_item(Decoder in);

    static constexpr uint32_t no_slot = UINT32_MAX;

    Run& run_;
    std::vector<std::string_view> words_;
    std::vector<double> texts_;  // By word, and 0 until it is needed.
    std::vector<Element*> elements_;
    std::vector<uint32_t> slots_;
    std::vector<List> lists_;
    std::vector<SavedItem> items_;
};

}  // namespace sluice
