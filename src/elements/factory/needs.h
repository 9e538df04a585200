// The `needs` and `priority` of a server or a repair.
#pragma once

#include <optional>
#include <vector>

#include "elements/factory/claim.h"
#include "elements/factory/count.h"

namespace sluice {

struct Need {
    std::vector<Pool*> pools;  ///< Any one of them will do; the first is preferred.
    Count units;
    bool keep = false;
    bool same = false;
    std::optional<uint32_t> note;  ///< The attribute that says which unit or alternative the item got.
    Place place;
};

class Needs {
public:
    /// Reads `setup["needs"]` and `setup["priority"]`; null if nothing is needed. `station` is null for a repair.
    static Needs* read(const Setup& setup, Element& site, Holder* station, Claimant& claimant);

    Needs(Element& its_site, Holder* its_station, Claimant& its_claimant)
        : site(its_site), station(its_station), claimant(its_claimant) {}

    /// Gives the claim its priority and its shares.
    void evaluate(Claim& claim);
    /// Gives it the shares alone, with no units.
    void lay_out(Claim& claim);
    /// Whether one item may be served when another may not.
    [[nodiscard]] bool vary_by_item() const;
    [[nodiscard]] std::vector<Pool*> pools() const;
    [[nodiscard]] bool has_priority() const { return static_cast<bool>(priority_); }
    void check(Diagnostics& diagnostics) const;

    Element& site;
    Holder* station;
    Claimant& claimant;
    uint32_t id = 0;
    bool takes_listed = false;
    bool contested = false;  ///< Claims from more than one place may meet at one of its pools.
    int32_t waiting_outside = 0;

private:
    void add(const Setup& entry);
    void read_details(Need& need, const Setup& entry, const Setup& details);

    std::vector<Need> needs_;
    Expr priority_;
};

}  // namespace sluice
