//! Integer and float values agree with Rust's own numbers, and every float reads back.

use ods_runtime::{
    Attr, Context, DenseElementsAttr, DenseFPElementsAttr, DenseIntElementsAttr, FloatAttr,
    FloatKind, FloatValue, IntValue, Type,
};

#[test]
fn integers_compute_as_rusts() {
    let wide = |value: i128| IntValue::from_le_bytes(128, &value.to_le_bytes());
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..2000 {
        let [a, b] = [(); 2].map(|()| random.i128(..) >> random.u32(..128));
        let (x, y, shift) = (wide(a), wide(b), random.u32(..140));
        let unsigned = |value: Option<u128>| value.map(|value| wide(value as i128));
        assert_eq!(x.wrapping_add(&y), wide(a.wrapping_add(b)));
        assert_eq!(x.wrapping_sub(&y), wide(a.wrapping_sub(b)));
        assert_eq!(x.wrapping_mul(&y), wide(a.wrapping_mul(b)));
        assert_eq!(x.div_signed(&y), a.checked_div(b).map(wide));
        assert_eq!(x.rem_signed(&y), a.checked_rem(b).map(wide));
        assert_eq!(x.div_unsigned(&y), unsigned((a as u128).checked_div(b as u128)));
        assert_eq!(x.xor(&y.complement()).and(&x.or(&y)), wide((a ^ !b) & (a | b)));
        assert_eq!(x.shift_left(&wide(shift.into())), a.checked_shl(shift).map(wide));
        assert_eq!(
            x.shift_right_unsigned(&wide(shift.into())),
            unsigned((a as u128).checked_shr(shift))
        );
        assert_eq!(x.cmp_unsigned(&y), (a as u128).cmp(&(b as u128)));
        assert_eq!(
            (x.leading_zeros(), x.trailing_zeros(), x.count_ones()),
            (a.leading_zeros(), a.trailing_zeros(), a.count_ones())
        );
        assert_eq!(x.resize_signed(8).resize_unsigned(16).to_i64(), Some((a as u8).into()));
    }
    assert_eq!(IntValue::signed_min(8).div_signed(&IntValue::new(8, -1)), None);
    assert_eq!(IntValue::signed_max(128), wide(i128::MAX));
}

#[test]
fn floats_compute_and_round_as_rusts() {
    let mut random = fastrand::Rng::with_seed(3);
    let same = |ours: FloatValue, native: f32| {
        ours.to_bits() == native.to_bits().into() || ours.is_nan() && native.is_nan()
    };
    for _ in 0..5000 {
        let [a, b] = [(); 2].map(|()| f32::from_bits(random.u32(..)));
        let (x, y) = (FloatValue::from(a), FloatValue::from(b));
        assert!(
            same(x + y, a + b)
                && same(x - y, a - b)
                && same(x * y, a * b)
                && same(x / y, a / b)
                && same(x % y, a % b),
            "{a} {b}"
        );
        assert_eq!(x.compare(y), a.partial_cmp(&b));
        let (double, integer) = (f64::from(a) * (1.0 + random.f64()), random.i128(..));
        assert!(same(FloatValue::new(FloatKind::F32, double), double as f32), "{double}");
        assert!(
            same(FloatValue::from_int(FloatKind::F32, &integer.into()), integer as f32),
            "{integer}"
        );
    }
    assert_eq!(FloatValue::from(-2.75).to_int(), Some((-2).into()));
}

#[test]
fn every_float_up_to_64_bits_reads_back() {
    let ctx = Context::new();
    let mut random = fastrand::Rng::with_seed(4);
    for &kind in FloatKind::ALL.iter().filter(|kind| kind.width() <= 64) {
        for bits in (0..256).chain((0..256).map(|_| random.u128(..))) {
            let attr = *FloatAttr::from_value(&ctx, FloatValue::from_bits(kind, bits));
            let text = attr.display(&ctx);
            assert_eq!(Attr::parse(&ctx, &text).unwrap(), attr, "{text}");
        }
    }
}

#[test]
fn dense_elements_give_back_their_values() {
    let ctx = Context::new();
    let mut random = fastrand::Rng::with_seed(5);
    for (element, range) in [
        ("i1", 0..2),
        ("i5", -16..16),
        ("ui8", 0..256),
        ("index", i64::MIN..i64::MAX),
        ("i70", -9..9),
    ] {
        for rows in [0, 1, 3, 60] {
            let ty = Type::parse(&ctx, &format!("tensor<{rows}x2x{element}>")).unwrap();
            let values: Vec<_> = (0..rows * 2).map(|_| random.i64(range.clone())).collect();
            let ints = DenseIntElementsAttr::new(&ctx, ty, &values).unwrap();
            assert_eq!(ints.values(&ctx).collect::<Vec<_>>(), values);
            assert_eq!(Attr::parse(&ctx, &ints.display(&ctx)).unwrap(), *ints);
            let attrs: Vec<_> = ints.dense().values(&ctx).collect();
            assert_eq!(DenseElementsAttr::new(&ctx, ty, &attrs).unwrap(), ints.dense());
        }
    }
}

#[test]
fn equal_elements_are_a_splat_and_misfits_are_refused() {
    let ctx = Context::new();
    let ty = Type::parse(&ctx, "vector<3xf16>").unwrap();
    let halves = DenseFPElementsAttr::new(&ctx, ty, &[0.5; 3]).unwrap();
    assert_eq!(halves.dense().splat_value(&ctx), Some(Attr::float(&ctx, Type::F16, 0.5)));
    assert_eq!(halves.values(&ctx).sum::<f64>(), 1.5);
    assert_eq!(halves.dense().get(&ctx, 3), None);
    assert_eq!(Attr::zero(&ctx, ty).unwrap().display(&ctx), "dense<0.000000e+00> : vector<3xf16>");
    assert!(DenseFPElementsAttr::new(&ctx, ty, &[1.0, 2.0]).is_err());
    assert!(DenseElementsAttr::splat(&ctx, ty, Attr::TRUE).is_err());
}
