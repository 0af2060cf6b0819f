//! The methods of `Control` that read it. Each crate has its own type of that name.

/// Adds them to the `Control` of the module that it stands in.
#[doc(hidden)]
#[macro_export]
macro_rules! control_getters {
    () => {
        /// Each getter gives `None` if some part of the control code has been refused.
        impl Control {
            /// The cycles before the warp's next instruction.
            #[inline]
            pub fn stall_cycles(self) -> Option<u8> {
                self.get(Field::Stall)
            }

            /// Whether it lets another warp run next.
            #[inline]
            pub fn is_yielding(self) -> Option<bool> {
                self.get(Field::Yields)
            }

            /// The scoreboard that is busy until the results are written.
            #[inline]
            pub fn write_scoreboard(self) -> Option<Scoreboard> {
                self.get(Field::WriteBarrier)
            }

            /// The scoreboard that is busy until the sources have been read.
            #[inline]
            pub fn read_scoreboard(self) -> Option<Scoreboard> {
                self.get(Field::ReadBarrier)
            }

            /// The scoreboards that it waits for, one bit each.
            #[inline]
            pub fn wait_mask(self) -> Option<u8> {
                self.get(Field::Wait)
            }

            /// Waits for a scoreboard beside those that it waits for already. [`Scoreboard::None`] adds nothing.
            #[inline]
            pub fn also_wait_for(self, scoreboard: Scoreboard) -> Self {
                if scoreboard == Scoreboard::None { self } else { self.also_wait(1 << scoreboard.__code().0) }
            }

            /// Adds the bits of `mask` to those that [`wait`](Self::wait) has set.
            #[inline]
            pub fn also_wait(self, mask: u8) -> Self {
                self.wait_mask().map_or(self, |old| self.wait(old | mask))
            }
        }
    };
}
