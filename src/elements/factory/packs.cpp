#include "elements/factory/packs.h"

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
}

}  // namespace sluice
