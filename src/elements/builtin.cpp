// The list of built-in element types.
#include <sluice/element.h>

#include "elements/aggregate/pulse.h"
#include "elements/aggregate/scripted_aggregate.h"
#include "elements/factory/batch.h"
#include "elements/factory/combine.h"
#include "elements/factory/jockey.h"
#include "elements/factory/resource.h"
#include "elements/factory/split.h"
#include "elements/factory/station.h"
#include "elements/factory/stock.h"
#include "elements/flow/delay.h"
#include "elements/flow/sink.h"
#include "elements/flow/source.h"
#include "elements/space/conveyor.h"
#include "elements/space/dispatcher.h"
#include "elements/space/mover.h"
#include "elements/space/network.h"
#include "elements/space/rack.h"
#include "elements/stepped/score.h"
#include "elements/stepped/series.h"
#include "elements/stepped/stepper.h"
#include "elements/water/curve_number.h"
#include "elements/water/gr4j.h"
#include "elements/water/junctions.h"
#include "elements/water/kinematic_wave.h"
#include "elements/water/lag.h"
#include "elements/water/muskingum.h"
#include "elements/water/reservoir.h"
#include "elements/water/snow.h"
#include "elements/water/storage_function.h"
#include "elements/water/tanks.h"

namespace sluice {

const std::vector<ElementType>& builtin_types() {
    static const std::vector<ElementType> types{
        type_of<Source>(),             //
        Stock::queue_type(),           //
        Station::server_type(),        //
        type_of<Delay>(),              //
        type_of<Sink>(),               //
        type_of<Resource>(),           //
        type_of<Batcher>(),            //
        type_of<Combine>(),            //
        type_of<Split>(),              //
        type_of<Jockey>(),             //
        type_of<ScriptedAggregate>(),  //
        type_of<Pulse>(),              //
        type_of<Stepper>(),            //
        type_of<Series>(),             //
        type_of<Score>(),              //
        type_of<Gr4j>(),               //
        type_of<StorageFunction>(),    //
        type_of<Tanks>(),              //
        type_of<CurveNumber>(),        //
        type_of<Snow>(),               //
        type_of<Lag>(),                //
        type_of<Muskingum>(),          //
        type_of<MuskingumCunge>(),     //
        type_of<KinematicWave>(),      //
        type_of<Reservoir>(),          //
        type_of<Confluence>(),         //
        type_of<Diversion>(),          //
        type_of<Mover>(),              //
        type_of<Dispatcher>(),         //
        type_of<PathNetwork>(),        //
        type_of<Conveyor>(),           //
        type_of<Rack>(),               //
    };
    return types;
}

}  // namespace sluice
