#include "elements/factory/packs.h"

#include <sluice/holder.h>

#include "script/lists.h"

namespace sluice {

Packs::Packs(Run& run) : run_(run), slot_(run.items().attribute("#pack")) { run.watch_item_ends(*this); }

void Packs::check(Diagnostics& /*diagnostics*/) {
    const std::vector<std::string>& names = run_.items().attribute_names();
    for (uint32_t slot = 0; slot < names.size(); ++slot) {
        if (!names[slot].starts_with('#')) {
            visible_.push_back(slot);
        }
    }
}

void Packs::put(Item& item, Item& outer, bool is_shell) {
    Pack* pack = in(outer);
    if (pack == nullptr) {
        pack = &store_.take();
        pack->items.clear();
        pack->is_shell = is_shell;
        Store<Pack>::note(outer, slot_, pack);
    }
    item.owner = nullptr;
    pack->items.push_back(item);
}

Item& Packs::copy(const Item& model) {
    Item& item = run_.items().make(model.created);
    for (const uint32_t slot : visible_) {
        item.attribute(slot) = freeze(run_.values(), model.attribute(slot));
    }
    return item;
}

/// Packs may nest to any depth, so the outermost call ends them all in a loop.
void Packs::on_item_end(Item& item) {
    if (in(item) == nullptr) {
        return;
    }
    const bool outermost = ending_.empty();
    unpack(item, [this](Item& inner) { ending_.push_back(&inner); });
    if (outermost) {
        for (size_t index = 0; index < ending_.size(); ++index) {  // NOLINT(modernize-loop-convert): it grows
            run_.discard(*ending_[index]);
        }
        ending_.clear();
    }
}

void Packs::reset() {
    store_.reset(run_.arena());
    ending_.clear();
}

void Packs::save(Archive& archive) {
    store_.save(archive, "packs", [&](Pack& pack) {
        if (archive.loading()) {
            pack.items.clear();
        }
        archive("items", pack.items);
        archive("is_shell", pack.is_shell);
    });
    archive.afterwards([this, &archive] { archive.require(is_sound(), "a batch does not match its items"); });
}

/// Each pack belongs to one item.
bool Packs::is_sound() const {
    std::vector<bool> owned(store_.size());
    bool sound = true;
    const auto check = [&](const Item& item) {
        const Pack* pack = store_.find(item, slot_);
        sound = sound && (pack != nullptr ? !owned[pack->index] : std::isnan(item.attribute(slot_)));
        if (pack != nullptr) {
            owned[pack->index] = true;
        }
    };
    for (Holder* holder : run_.flow().holders()) {
        holder->each_item(check);
    }
    store_.each([&](const Pack& pack) {
        for (const Item& item : pack.items) {
            sound = sound && !item.pending();
            check(item);
        }
    });
    return sound;
}

}  // namespace sluice
