//! Interfaces, and their implementation by a crate that owns neither them nor the implementor.

use ods_runtime::interfaces::DynSelectLikeOpInterface;
use ods_runtime::prelude::*;
use ods_tests::costs::{DynPriced, Priced};
use ods_tests::zoo::*;

use crate::{assert_accepted, assert_refused, building, context};

#[test]
fn accessors_implement_the_methods_of_their_names() {
    building([Type::F32, Type::I1], |b, [food, flag]| {
        let dog = DogOp::build(food, 4, "Rex").insert(b).unwrap();
        let (fed, pet): (DynFed, DynPet) = (dog.cast(b).unwrap(), dog.cast(b).unwrap());
        assert_eq!((fed.food(b), fed.is_patient(b)), (food, true));
        pet.set_nickname(b, "Bo");
        assert_eq!((dog.nickname(b), pet.tag(b)), ("Bo", "Bo (4 legs)".to_owned()));
        let pick = PickOp::build(flag, food, flag).insert(b).unwrap();
        assert_eq!(pick.cast::<DynSelectLikeOpInterface>(b).unwrap().true_value(b), food);
    });
}

#[test]
fn a_derived_interface_brings_its_base() {
    building([Type::F32], |b, [food]| {
        let pet: DynPet = DogOp::build(food, 4, "Rex").insert(b).unwrap().cast(b).unwrap();
        assert_eq!(pet.legs(b), 4);
        assert_eq!(pet.cast::<DynAnimal>(b), Some(DynAnimal::from(pet)));
    });
}

#[test]
fn methods_are_written_by_hand_in_the_definition_or_by_default() {
    building([], |b, []| {
        let ops = [*SnakeOp::build().insert(b).unwrap(), *SpiderOp::build().insert(b).unwrap()];
        let [snake, spider] = ops.map(|op| op.cast::<DynAnimal>(b).unwrap());
        assert_eq!((snake.can_walk(b), snake.voice(b, 3)), (false, "sss".to_owned()));
        assert_eq!((spider.legs(b), spider.voice(b, 2)), (8, "nothing, 2 times".to_owned()));
        assert_eq!(spider.cast::<DynPriced>(b).unwrap().price(b), 3);
        assert_eq!(ops.map(|op| op.vtable::<Latin>(b).map(|name| name.0)), [None, Some("araneus")]);
        assert!(!snake.is::<DynPet>(b));
    });
}

#[test]
fn an_interface_verifies_the_ops_that_list_it() {
    let dog = |ty, legs| {
        format!(r#""zoo.dog"(%{ty}) <{{legs = {legs} : i32, nickname = ""}}> : ({ty}) -> ()"#)
    };
    assert_accepted(&dog("f32", 4));
    assert_refused(&dog("f32", 3), "'zoo.dog' op has an odd number of legs");
    assert_refused(&dog("index", 4), "cannot eat an index");
}

#[test]
fn types_and_attributes_have_interfaces_that_constrain_ops() {
    let ctx = &context();
    assert!(CageType::new(ctx, 2).cast::<DynEnclosure>(ctx).unwrap().is_shared(ctx));
    assert_eq!(WarningAttr::new(ctx).cast::<DynSign>(ctx).unwrap().wording(ctx), "keep out");
    let lock = |ty, sign| {
        format!(
            r#"%0 = "some.place"() : () -> {ty}  "zoo.lock"(%0) <{{sign = {sign}}}> : ({ty}) -> ()"#
        )
    };
    assert_accepted(&lock("!zoo.cage<1>", "#zoo.warning"));
    assert_refused(&lock("!zoo.pond", "#zoo.warning"), "operand #0 must be");
    assert_refused(&lock("!zoo.cage<1>", "unit"), "attribute 'sign'");
}

struct Visitor;

impl Priced<Visitor> for RockOp {
    fn price(self, _: &Ir) -> u32 {
        1
    }
}

impl Enclosure<Visitor> for PondType {
    fn capacity(self, _: &Context) -> u32 {
        40
    }
}

#[test]
fn a_third_crate_attaches_its_own_models() {
    building([], |b, []| assert!(!RockOp::build().insert(b).unwrap().is::<DynPriced>(b)));
    let mut context = context();
    context.attach(DynPriced::model::<RockOp, Visitor>());
    context.attach(DynEnclosure::model::<PondType, Visitor>());
    let mut ir = Ir::new(context);
    let rock = RockOp::build().insert(&mut Builder::new(&mut ir)).unwrap();
    assert_eq!(rock.cast::<DynPriced>(&ir).unwrap().price(&ir), 1);
    assert!(PondType::new(&ir).cast::<DynEnclosure>(&ir).unwrap().is_shared(&ir));
}

#[test]
fn an_interface_from_mlirs_folder_is_the_bundled_one() {
    let open = |ty| {
        format!(
            r#"%0 = "some.store"() : () -> {ty} "vault.open"(%0) <{{callee = @key}}> : ({ty}) -> ()"#
        )
    };
    let (ir, ops) = crate::read(&open("!vault.safe")).unwrap();
    assert!(ops[0].result(&ir, 0).ty(&ir).is::<ods_defs::bufferization::DynBufferLikeType>(&ir));
    assert!(ops[1].is::<ods_runtime::interfaces::DynCallOpInterface>(&ir));
    crate::assert_accepted(&open("memref<2xf32>"));
    crate::assert_refused(&open("tensor<2xf32>"), "BufferLikeType instance");
}
