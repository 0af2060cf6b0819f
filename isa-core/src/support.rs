//! The parts of a generated API that are the same for every ISA. `isa!` expands to calls of these.

/// An enum that implements `Named`.
#[doc(hidden)]
#[macro_export]
macro_rules! __named {
    ($(#[$attribute:meta])* $name:ident { $($(#[$inner:meta])* $variant:ident $text:literal)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$inner])* #[doc = concat!("`", $text, "`")] $variant),* }

        impl $crate::Named for $name {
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

        impl ::core::fmt::Debug for $name {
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
    ($(#[$attribute:meta])* $name:ident $group:path { $($(#[$inner:meta])* $variant:ident $code:literal $given:literal)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name { $($(#[$inner])* $variant),* }

        impl $name {
            /// Every member.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            #[inline(always)]
            const fn __code(self) -> (u32, u8) {
                match self { $(Self::$variant => ($code, $given)),* }
            }
        }

        impl $crate::IntoOperand for $name {
            type Kind = Self;

            #[inline(always)]
            fn into_operand(self) -> $crate::Operand {
                $crate::Operand::__member($group, self.__code().0, self.__code().1)
            }
        }

        impl $crate::FromOperand for $name {
            #[inline]
            fn from_operand(operand: $crate::Operand) -> ::core::option::Option<Self> {
                let code: (u32, u8) = operand.__as_member($group.id)?;
                Self::ALL.iter().copied().find(|member| member.__code() == code)
            }
        }
    };
}

/// A register file's type.
#[doc(hidden)]
#[macro_export]
macro_rules! __register {
    ($(#[$attribute:meta])* $name:ident $file:path, $refusal:literal) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $name<const N: usize = 1>(u16);

        impl $name<1> {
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
            pub const fn span(first: u32, count: u32) -> ::core::result::Result<$crate::RegisterRange, $crate::BuildError> {
                $crate::RegisterRange::__checked($file, first, count)
            }
        }

        impl<const N: usize> $name<N> {
            /// `N` registers, by the number of the first.
            ///
            /// # Errors
            /// If they do not lie in the file, or are not aligned.
            #[inline(always)]
            pub const fn at(first: u32) -> ::core::result::Result<Self, $crate::BuildError> {
                match $crate::RegisterRange::__checked($file, first, if N > 255 { 255 } else { N as u32 }) {
                    Ok(_) => Ok(Self(first as u16)),
                    Err(error) => Err(error),
                }
            }

            #[doc(hidden)]
            pub const fn __constant(first: u32) -> Self {
                match Self::at(first) {
                    Ok(registers) => registers,
                    Err(_) => panic!($refusal),
                }
            }

            /// The number of the first register.
            #[inline(always)]
            pub const fn index(self) -> u32 {
                self.0 as u32
            }

            /// `M` of these registers, from the one at `offset`.
            ///
            /// # Errors
            /// If they do not lie among these, or are not aligned.
            #[inline]
            pub fn part<const M: usize>(self, offset: u32) -> ::core::result::Result<$name<M>, $crate::BuildError> {
                $crate::Register::range(self).__part(offset, M).map($name)
            }
        }

        impl<const N: usize> $crate::Register for $name<N> {
            #[inline(always)]
            fn range(self) -> $crate::RegisterRange {
                $crate::RegisterRange::__new($file, self.0, N as u8)
            }
        }

        impl<const N: usize> $crate::IntoOperand for $name<N> {
            type Kind = Self;

            #[inline(always)]
            fn into_operand(self) -> $crate::Operand {
                $crate::Register::range(self).into_operand()
            }
        }

        impl<const N: usize> $crate::FromOperand for $name<N> {
            fn from_operand(operand: $crate::Operand) -> ::core::option::Option<Self> {
                operand.get::<$crate::RegisterRange>()?.__index_in($file, N).map(Self)
            }
        }

        impl<const N: usize> ::core::fmt::Display for $name<N> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::fmt::Display::fmt(&$crate::Register::range(*self), f)
            }
        }

        impl<const N: usize> ::core::fmt::Debug for $name<N> {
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
    ($(#[$attribute:meta])* $name:ident $group:path) => {
        $(#[$attribute])*
        ///
        /// A part that does not fit is reported when the instruction is encoded.
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[must_use]
        pub struct $name($crate::Operand);

        impl $crate::IntoOperand for $name {
            type Kind = Self;

            #[inline(always)]
            fn into_operand(self) -> $crate::Operand {
                self.0
            }
        }

        impl $crate::FromOperand for $name {
            #[inline]
            fn from_operand(operand: $crate::Operand) -> ::core::option::Option<Self> {
                operand.__as_composite($group.id).map(|_| Self(operand))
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
        pub struct Marked<K>($crate::Operand, ::core::marker::PhantomData<K>);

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
        pub struct Builder<F, const N: usize>($crate::__private::Arguments<N>, ::core::marker::PhantomData<F>);

        impl<F, const N: usize> Clone for Builder<F, N> {
            #[inline(always)]
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<F, const N: usize> Copy for Builder<F, N> {}

        impl<F, const N: usize> ::core::fmt::Debug for Builder<F, N> {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                write!(f, "{}{:?}", self.0.name, self.0.operands)
            }
        }

        impl<F, const N: usize> Builder<F, N> {
            #[inline(always)]
            fn __new<const M: usize>(name: &'static str, forms: &'static [u8], given: [$crate::Operand; M]) -> Self {
                Self($crate::__private::Arguments::new(name, forms, given), ::core::marker::PhantomData)
            }

            /// Forces an encoding, in place of the first that holds the operands.
            #[inline(always)]
            pub fn encoding(mut self, encoding: Encoding) -> Self {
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
        impl<T: $crate::Target, F: $crate::__private::Encode<T>, const N: usize> $crate::Build<T> for Builder<F, N> {
            #[inline(always)]
            fn encoded(
                self,
            ) -> ::core::result::Result<($crate::Instruction<T>, $crate::__private::Fixups), $crate::BuildError> {
                self.0.encoded::<T, F>()
            }
        }
    };
}
