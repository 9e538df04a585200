// What a flow element does for those who carry its items.
#include <sluice/holder.h>

#include "kernel/blame.h"
#include "kernel/holder_options.h"

namespace sluice {

Rank Holder::hold_for_carrier(Item& item) {
    const Rank rank = on_claim(item);
    item.list = Item::held;
    item.route = 1;
    held_.insert_after(nullptr, item);
    return rank;
}

void Holder::claim(Item& item) {
    withdraw(item);
    hold_for_carrier(item);
}

bool Holder::recall(Item& item) {
    const Carrier* asked = nullptr;
    for (size_t index = 0; index < outlet_count(); ++index) {
        for (const Link& link : outlet(index).links()) {
            Carrier* carrier = run().flow().details(link).carrier;
            if (carrier != nullptr && std::exchange(asked, carrier) != carrier && carrier->recall(item)) {
                item.route = 0;
                return true;
            }
        }
    }
    return false;
}

bool Holder::can_take(bool reserved) const { return reserved ? !stopped() && content_ < capacity_ : has_room(); }

const Expr* Holder::valve(Direction direction) const {
    if (options_ == nullptr) {
        return nullptr;
    }
    const Expr& valve = direction == Direction::input ? options_->accept : options_->release;
    return valve ? &valve : nullptr;
}

bool Holder::passes_unreserved(const Expr& valve, const Element& whose, Item& item) {
    --options_->reserved;
    const bool open = run_script(whose, valve, &item) != 0;
    ++options_->reserved;
    return open;
}

void Holder::stop_awaiting(Link& link) {
    if (link.next_waiting != nullptr) {
        wake_senders();  // Those that still have reason to wait join the line again.
    }
}

void Holder::expect_pick_up() { options().picked_up = true; }

}  // namespace sluice
