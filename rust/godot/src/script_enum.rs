//! Rust enums as enums of a node class, which the bindings cannot register by themselves.
//!
//! They do write the help of a `#[constant]`. So each class also lists its enums' constants under
//! `#[cfg(false)]`, which gives them their help without registering them twice.

use std::marker::PhantomData;

use godot::meta::GodotImmutable;
use godot::meta::conv::ByValue;
use godot::meta::shape::{EnumeratorShape, GodotShape};
use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use godot::register::property::{Export, Var};

/// An enum that scripts can name.
pub trait ScriptEnum: Copy + PartialEq + 'static {
    /// The class that it belongs to.
    type Class: GodotClass;
    const NAME: &str;
    const IS_BITFIELD: bool = false;
    /// Each value, with its number and the name of its constant.
    const VALUES: &[(Self, i64, &str)];
}

/// A number from or for a script, typed as an enum. A script can pass any number for one.
#[derive(Clone, Copy)]
pub struct EnumValue<E>(i64, PhantomData<E>);

/// Call it once the enum's class has been registered.
pub fn register<E: ScriptEnum>() {
    let constants = E::VALUES
        .iter()
        .map(|&(_, number, name)| IntegerConstant::new(name, number));
    let (name, constants) = (E::NAME.into(), constants.collect());
    let kind = match E::IS_BITFIELD {
        true => ConstantKind::Bitfield {
            name,
            flags: constants,
        },
        false => ConstantKind::Enum {
            name,
            enumerators: constants,
        },
    };
    ExportConstant::new(E::Class::class_id(), kind).register();
}

impl<E: ScriptEnum> EnumValue<E> {
    /// `None` for a number that is none of the enum's. The script is then told so.
    pub fn get(&self) -> Option<E> {
        let found = E::VALUES.iter().find(|(_, number, _)| *number == self.0);
        if found.is_none() {
            let names: Vec<_> = E::VALUES.iter().map(|(_, _, name)| *name).collect();
            godot_error!(
                "{} is not a value of {}. Use {}.",
                self.0,
                full_name::<E>(),
                names.join(", ")
            );
        }
        found.map(|(value, _, _)| *value)
    }
}

impl<E: ScriptEnum> From<E> for EnumValue<E> {
    fn from(value: E) -> Self {
        let found = E::VALUES.iter().find(|(listed, _, _)| *listed == value);
        Self(found.map_or(0, |(_, number, _)| *number), PhantomData)
    }
}

impl<E: ScriptEnum> GodotConvert for EnumValue<E> {
    type Via = i64;

    fn godot_shape() -> GodotShape {
        // The inspector shows each name without its prefix.
        let enumerator = |&(_, number, name): &(E, i64, &'static str)| {
            EnumeratorShape::new_int(name.split_once('_').map_or(name, |(_, rest)| rest), number)
        };
        GodotShape::Enum {
            variant_type: VariantType::INT,
            enumerators: E::VALUES.iter().map(enumerator).collect(),
            godot_name: Some(full_name::<E>().into()),
            is_bitfield: E::IS_BITFIELD,
        }
    }
}

impl<E: ScriptEnum> ToGodot for EnumValue<E> {
    type Pass = ByValue;

    fn to_godot(&self) -> i64 {
        self.0
    }
}

impl<E: ScriptEnum> FromGodot for EnumValue<E> {
    fn try_from_godot(number: i64) -> Result<Self, ConvertError> {
        Ok(Self(number, PhantomData))
    }
}

impl<E: ScriptEnum> Var for EnumValue<E> {
    type PubType = i64;

    fn var_get(field: &Self) -> i64 {
        field.0
    }

    /// A property keeps its value when it is given a bad one.
    fn var_set(field: &mut Self, number: i64) {
        if let Some(value) = Self(number, PhantomData).get() {
            *field = value.into();
        }
    }

    fn var_pub_get(field: &Self) -> i64 {
        field.0
    }

    fn var_pub_set(field: &mut Self, number: i64) {
        Self::var_set(field, number);
    }
}

// SAFETY: it is a number.
#[expect(
    unsafe_code,
    reason = "only a type with this trait can be a default argument"
)]
unsafe impl<E: ScriptEnum> GodotImmutable for EnumValue<E> {}

impl<E: ScriptEnum> Export for EnumValue<E> {}

impl<E> std::fmt::Debug for EnumValue<E> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

fn full_name<E: ScriptEnum>() -> String {
    format!("{}.{}", E::Class::class_id(), E::NAME)
}
