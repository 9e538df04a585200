// The list of built-in element types.
#include <sluice/element.h>

#include "elements/aggregate/pulse.h"
#include "elements/aggregate/scripted_aggregate.h"
#include "elements/factory/resource.h"
#include "elements/factory/station.h"
#include "elements/flow/delay.h"
#include "elements/flow/queue.h"
#include "elements/flow/sink.h"
#include "elements/flow/source.h"

namespace sluice {

const std::vector<ElementType>& builtin_types() {
    static const std::vector<ElementType> types{
        type_of<Source>(),             //
        type_of<Queue>(),              //
        Station::server_type(),        //
        type_of<Delay>(),              //
        type_of<Sink>(),               //
        type_of<Resource>(),           //
        type_of<ScriptedAggregate>(),  //
        type_of<Pulse>(),              //
    };
    return types;
}

}  // namespace sluice
