// Declares what a model names: parameters, variables, profiles and elements, with arrays and components expanded.
#pragma once

#include "model/load.h"

namespace sluice {

class Declarations {
public:
    explicit Declarations(Load& load) : load_(load) {}

    /// Makes the scope at the top of the file, with only its parameters, which the run's settings may use.
    ModelScope& open_top(const Node& body);
    /// Declares everything else. Each element is then made and shaped.
    void fill_top();

private:
    struct Component {
        std::string_view name;
        const Node* body;                      // Null after a mistake.
        std::vector<PropertySpec> parameters;  // As the keys of an instance.
        bool in_use = false;                   // It is being expanded.
    };
    /// What an entry under `elements` makes, once or many times.
    struct Recipe {
        const Node* node = nullptr;  // Null after a mistake.
        const ElementType* type = nullptr;
        Component* component = nullptr;
        bool damaged = false;
    };

    void read_components();
    void declare_parameters(ModelScope& scope, const Node* arguments, const Scope* outside);
    void apply_overrides();
    void fill(ModelScope& scope);
    void declare_variables(ModelScope& scope, std::span<const Entry> variables);
    void declare_element(ModelScope& scope, const Entry& entry);
    Recipe read_recipe(const Entry& entry);
    void explain_type(const Entry& entry);
    Symbol make_array(ModelScope& scope, const Entry& entry, const Recipe& recipe, const Node& count);
    Symbol make(ModelScope& scope, const Scope& seen_from, const Node& key, std::string_view name,
                const Recipe& recipe);
    std::span<const Entry> section(const Node& body, std::string_view key);
    void count_parts(size_t more, Place place);

    Load& load_;
    ModelScope* top_ = nullptr;
    std::vector<Component> components_;
    std::vector<Parameter*> parameters_;
    size_t parts_ = 0;
    size_t copies_ = 1;  // The product of the counts of the arrays that are being made.
    size_t depth_ = 0;
};

}  // namespace sluice
