//! The parts of a generated API that are the same for every ISA. `isa!` expands to calls of these.
//!
//! The calls stand in a module where no declared name is in scope, beside the module `__types`, which has the types.

pub use crate::{__builder, __layout, __marked, __modifier, __named, __property_value, __register};

/// Implements `Named`.
#[doc(hidden)]
#[macro_export]
macro_rules! __named {
    ($name:ident { $($variant:ident $text:literal)* }) => {
        impl $crate::Named for super::__types::$name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$($text),*];
                NAMES[self as usize]
            }

            #[inline(always)]
            fn index(self) -> u16 {
                self as u16
            }
        }

        impl ::core::fmt::Debug for super::__types::$name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.write_str($crate::Named::name(*self))
            }
        }
    };
}

/// A modifier group's enum.
#[doc(hidden)]
#[macro_export]
macro_rules! __modifier {
    ($name:ident $group:path { $($variant:ident $code:literal $context:literal)* }) => {
        impl super::__types::$name {
            /// Every member.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            #[doc(hidden)]
            #[inline(always)]
            pub const fn __code(self) -> (u32, u8) {
                match self { $(Self::$variant => ($code, $context)),* }
            }
        }

        impl $crate::IntoOperand for super::__types::$name {
            type Kind = Self;

            #[inline(always)]
            fn into_operand(self) -> $crate::Operand {
                $crate::Operand::__member($group, self.__code().0, self.__code().1)
            }
        }

        impl $crate::FromOperand for super::__types::$name {
            #[inline]
            fn from_operand(operand: $crate::Operand) -> ::core::option::Option<Self> {
                let code: (u32, u8) = operand.__as_member($group.id)?;
                Self::ALL.iter().copied().find(|member| member.__code() == code)
            }
        }
    };
}

/// An `enum` that a property has.
#[doc(hidden)]
#[macro_export]
macro_rules! __property_value {
    ($name:ident { $($variant:ident)* }) => {
        impl $crate::PropertyValue for super::__types::$name {
            fn from_code(code: i64) -> ::core::option::Option<Self> {
                [$(Self::$variant),*].get(usize::try_from(code).ok()?).copied()
            }
        }
    };
}

/// A register file's type.
#[doc(hidden)]
#[macro_export]
macro_rules! __register {
    ($name:ident $file:path, $refusal:literal) => {
        impl super::__types::$name<1> {
            /// One register, by its number.
            ///
            /// # Errors
            /// If the file has no such register.
            #[inline(always)]
            pub const fn new(index: u32) -> ::core::result::Result<Self, $crate::BuildError> {
                Self::at(index)
            }

            /// Registers whose count is known only at run time.
            ///
            /// # Errors
            /// If they do not lie in the file, or are not aligned.
            #[inline]
            pub const fn span(
                first: u32,
                count: u32,
            ) -> ::core::result::Result<$crate::RegisterRange, $crate::BuildError> {
                $crate::RegisterRange::__checked($file, first, count)
            }
        }

        impl<const N: usize> super::__types::$name<N> {
            /// `N` registers, by the number of the first.
            ///
            /// # Errors
            /// If they do not lie in the file, or are not aligned.
            #[inline(always)]
            pub const fn at(first: u32) -> ::core::result::Result<Self, $crate::BuildError> {
                match $crate::RegisterRange::__checked($file, first, if N > 255 { 255 } else { N as u32 }) {
                    Ok(registers) => Ok(Self(registers.__place())),
                    Err(error) => Err(error),
                }
            }

            #[doc(hidden)]
            pub const fn __constant(first: u32) -> Self {
                match Self::at(first) {
                    Ok(registers) => registers,
                    Err(_) => ::core::panic!($refusal),
                }
            }

            /// The number of the first register. A virtual one has a number that no file has.
            #[inline(always)]
            pub const fn index(self) -> u32 {
                <Self as $crate::RegisterType>::FIRST.__at(self.0, 1).index()
            }

            /// `M` of these registers, from the one at `offset`.
            ///
            /// # Errors
            /// If they do not lie among these, or are not aligned.
            #[inline]
            pub fn part<const M: usize>(
                self,
                offset: u32,
            ) -> ::core::result::Result<super::__types::$name<M>, $crate::BuildError> {
                $crate::Register::range(self).part(offset, M.min(256) as u32).map($crate::RegisterType::__of)
            }
        }

        impl<const N: usize> $crate::Register for super::__types::$name<N> {
            #[inline(always)]
            fn range(self) -> $crate::RegisterRange {
                <Self as $crate::RegisterType>::FIRST.__at(self.0, N as u8)
            }
        }

        impl<const N: usize> $crate::RegisterType for super::__types::$name<N> {
            const FIRST: $crate::RegisterRange =
                $crate::RegisterRange::__new($file, 0, if N > 255 { 255 } else { N as u8 });

            #[inline(always)]
            fn __of(registers: $crate::RegisterRange) -> Self {
                Self(registers.__place())
            }
        }

        impl<const N: usize> $crate::IntoOperand for super::__types::$name<N> {
            type Kind = Self;

            #[inline(always)]
            fn into_operand(self) -> $crate::Operand {
                $crate::Register::range(self).into_operand()
            }
        }

        impl<const N: usize> $crate::FromOperand for super::__types::$name<N> {
            fn from_operand(operand: $crate::Operand) -> ::core::option::Option<Self> {
                operand.get::<$crate::RegisterRange>()?.__as_one_of($file, N).map($crate::RegisterType::__of)
            }
        }

        impl<const N: usize> ::core::fmt::Display for super::__types::$name<N> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&$crate::Register::range(*self), f)
            }
        }

        impl<const N: usize> ::core::fmt::Debug for super::__types::$name<N> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(self, f)
            }
        }
    };
}

/// The type of a layout that has constructors.
#[doc(hidden)]
#[macro_export]
macro_rules! __layout {
    ($name:ident $id:literal) => {
        impl ::core::fmt::Debug for super::__types::$name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, f)
            }
        }

        impl $crate::IntoOperand for super::__types::$name {
            type Kind = Self;

            #[inline(always)]
            fn into_operand(self) -> $crate::Operand {
                self.0
            }
        }

        impl $crate::FromOperand for super::__types::$name {
            #[inline]
            fn from_operand(operand: $crate::Operand) -> ::core::option::Option<Self> {
                operand.__as_composite($id).map(|_| Self(operand))
            }
        }
    };
}

/// The operand that marks make.
#[doc(hidden)]
#[macro_export]
macro_rules! __marked {
    () => {
        /// An operand of the kind `K` that has marks. It stands wherever the operand itself could.
        #[must_use]
        pub struct Marked<K>(pub(super) $crate::Operand, pub(super) ::core::marker::PhantomData<K>);

        impl<K> Clone for Marked<K> {
            #[inline(always)]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<K> Copy for Marked<K> {}

        impl<K> ::core::fmt::Debug for Marked<K> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Debug::fmt(&self.0, f)
            }
        }

        impl<K> $crate::IntoOperand for Marked<K> {
            type Kind = K;

            #[inline(always)]
            fn into_operand(self) -> $crate::Operand {
                self.0
            }
        }
    };
}

/// The type that every builder function returns.
#[doc(hidden)]
#[macro_export]
macro_rules! __builder {
    () => {
        /// An instruction that is not encoded yet. Its methods set modifiers, and each exists only where an encoding
        /// of the instruction has it. The parameters are private: to pass one on, take `impl Build<T>`.
        #[must_use]
        pub struct Builder<F, M, const N: usize>($crate::__private::Arguments<N>, ::core::marker::PhantomData<(F, M)>);

        impl<F, M, const N: usize> Clone for Builder<F, M, N> {
            #[inline(always)]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<F, M, const N: usize> Copy for Builder<F, M, N> {}

        impl<F, M, const N: usize> ::core::fmt::Debug for Builder<F, M, N> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::write!(f, "{}{:?}", self.0.name, self.0.operands)
            }
        }

        impl<F, M, const N: usize> Builder<F, M, N> {
            #[inline(always)]
            pub(super) fn __new<const GIVEN: usize>(
                name: &'static str,
                forms: &'static [u8],
                given: [$crate::Operand; GIVEN],
                address: ::core::option::Option<$crate::Address>,
            ) -> Self {
                Self($crate::__private::Arguments::new(name, forms, given, address), ::core::marker::PhantomData)
            }

            /// Forces an encoding, in place of the first that holds the operands.
            #[inline(always)]
            pub fn encoding(mut self, encoding: super::__types::Encoding) -> Self {
                self.0.encoding = Some($crate::Named::index(encoding));
                self
            }

            /// Encodes it for the target `T`.
            ///
            /// # Errors
            /// As `Instruction::new`.
            #[inline(always)]
            pub fn build<T: $crate::Target>(self) -> ::core::result::Result<$crate::Instruction<T>, $crate::BuildError>
            where
                F: $crate::__private::Encode<T>,
            {
                $crate::Instruction::new(self)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: $crate::Target, F: $crate::__private::Encode<T>, M, const N: usize> $crate::Build<T>
            for Builder<F, M, N>
        {
            #[inline(always)]
            fn encoded(
                &self,
                allows_stand_ins: bool,
            ) -> ::core::result::Result<($crate::Instruction<T>, $crate::__private::Targets), $crate::BuildError> {
                self.0.encoded::<T, F>(allows_stand_ins)
            }

            #[inline]
            fn visit_operands(&mut self, visit: &mut dyn FnMut(&mut $crate::Operand)) {
                self.0.operands.iter_mut().for_each(visit);
            }

            #[inline]
            fn is_forced(&self) -> bool {
                self.0.encoding.is_some()
            }
        }
    };
}
