// Items that travel inside other items.
#pragma once

#include <sluice/run.h>

#include "elements/factory/store.h"

namespace sluice {

/// Packed items are alive, and in no element. Their lives end with that of the item around them.
class Packs final : public Service {
public:
    struct Pack {
        ItemList items;
        bool is_shell = false;  ///< The item around them exists only to hold them.
        bool in_use = false;
        uint32_t index = 0;
    };

    explicit Packs(Run& run);

    /// What `outer` holds, or null.
    [[nodiscard]] Pack* in(const Item& outer) const { return store_.noted(outer, slot_); }
    /// `item` is in no element.
    void put(Item& item, Item& outer, bool is_shell);
    /// Empties `outer`, and calls `take` for each item in the order of packing.
    template <class Take>
    void unpack(Item& outer, Take take) {
        Pack& pack = *in(outer);
        Store<Pack>::note(outer, slot_, nullptr);
        while (Item* item = pack.items.first()) {
            pack.items.remove(*item);
            take(*item);
        }
        store_.give_back(pack);
    }

    /// A new item with the attributes and the age of `model`, and none of what it holds or keeps.
    Item& copy(const Item& model);

private:
    [[nodiscard]] std::string_view name() const override { return "packs"; }
    void check(Diagnostics& diagnostics) override;
    void reset() override;
    void save(Archive& archive) override;
    void on_item_end(Item& item) override;
    [[nodiscard]] bool is_sound() const;

    Run& run_;
    uint32_t slot_;
    std::vector<uint32_t> visible_;  // The attributes that scripts can name.
    Store<Pack> store_;
    std::vector<Item*> ending_;
};

}  // namespace sluice
