//! The sets of units that the tables name.

use super::Units;

pub const ANY: Units = Units::ANY;
pub const TO_UNIFORM: Units = units![ToUniform, Reduction];
pub const LOGIC: Units = units![Alu, DualAlu];
pub const ALU: Units = units![ToPredicates, Vote; LOGIC, TO_UNIFORM];
pub const FMA: Units = units![Fma, PairFma, Wide, WideLowResult];
pub const HALF: Units = units![Half, HalfToFloat];
pub const STATE: Units = units![State, NarrowState];
pub const SHORT: Units = units![Elect, WideHighAddend; ALU, FMA, HALF, STATE];
pub const DOUBLE: Units = units![Double, HalfTensor];
/// What the pipeline for doubles computes.
pub const DOUBLE_PIPE: Units = units![Double, Carryless];
pub const MMA: Units = units![SmallMma, Mma, LargeMma, SlowMma];
pub const UNIFORM: Units = units![Uniform, UniformFloat];
pub const QUICK_UNIFORM: Units = units![UniformMove, UniformLoad, UniformVote, Elect];
pub const BRANCH: Units = units![Branch, Switch, UniformBranch, Exit];
pub const SHARED: Units = units![SharedLoad, Shuffle];
pub const LOADS: Units = units![Load, StrongLoad];
pub const FUNCTION: Units = units![Function];
pub const LONG_FUNCTION: Units = units![LongFunction];
pub const DOUBLE_MMA: Units = units![DoubleMma];
pub const UNIFORM_QUERY: Units = units![UniformQuery];
pub const GMMA: Units = units![Gmma];
pub const TMA: Units = units![Tile, Flush, Bulk];
pub const TENSOR: Units = units![TensorLoad, TensorStore, TensorCore];
/// What lets other threads go on.
pub const SIGNALLING: Units = units![BlockBarrier, ClusterBarrier, BarrierObject, UniformBarrierObject];
/// What computes an address takes its registers a cycle sooner than the rest of variable latency.
pub const ADDRESSING: Units = units![Copy, Store, Atomic, OtherMemory, BlockBarrier; LOADS, SHARED];
pub const UNADDRESSED: Units = units![
    Function, LongFunction, FloatCheck, Query, BarrierObject, Texture, Surface, WarpState, WarpgroupArrive, TensorStore;
    BRANCH
];
pub const MEMORY: Units = units![Copy, Store, Atomic, BarrierObject; LOADS, SHARED];
/// What has a variable latency on every chip.
pub const VARIABLE: Units = units![
    Function, LongFunction, FloatCheck, Query, UniformQuery, DoubleMma, WarpState, BlockBarrier, BlockMembar, Membar,
    Fence, CodeCache, MoreRegisters, FewerRegisters, SharedSize, UniformBarrierObject, OtherMemory, Texture, Surface,
    Gmma, UniformConstant, OtherVariable; MEMORY, TMA, TENSOR
];
