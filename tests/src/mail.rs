//! The hooks that stand for the C++ in fields.

use ods_runtime::hooks::BlockNames;
use ods_runtime::prelude::*;

ods_runtime::include_dialect!("mail");

const ZONES: [&str; 3] = ["local", "national", "world"];

impl Hooks for MailDialect {
    fn address_op_can_discard_on_use_empty(op: AddressOp, ir: &Ir) -> bool {
        !op.abroad(ir)
    }

    fn verify_via_attr_symbol_uses(
        via: ViaAttr,
        op: Op,
        ir: &Ir,
        symbols: &mut SymbolTables,
    ) -> Result {
        ensure!(symbols.lookup(ir, op, via.office(ir)).is_some(), "goes by no office");
        Ok(())
    }

    fn counts_as_insured(candidate: DynInsured, ir: &Ir) -> bool {
        candidate.worth(ir) > 0
    }

    fn mail_zone_from_attribute(ctx: &Context, attr: Attr) -> Option<i32> {
        let name = attr.as_str(ctx)?;
        (0..).zip(ZONES).find_map(|(number, zone)| (zone == name).then_some(number))
    }

    fn mail_zone_to_attribute(ctx: &Context, value: i32) -> Attr {
        Attr::string(ctx, ZONES[value.clamp(0, 2) as usize])
    }

    fn mail_pence_from_attribute(ctx: &Context, attr: Attr) -> Option<i32> {
        i32::try_from(attr.as_int(ctx)? * 100).ok()
    }

    fn mail_pence_to_attribute(ctx: &Context, value: i32) -> Attr {
        Attr::int(ctx, Type::I32, i64::from(value / 100))
    }

    fn converts_to_mail_route(ctx: &Context, attr: Attr) -> bool {
        attr.as_array(ctx).is_some()
    }

    fn canonical_place_attr_town<'a>(ctx: &'a Context, value: &'a str) -> &'a str {
        Attr::string(ctx, &value.to_lowercase()).as_str(ctx).unwrap_or(value)
    }

    fn place_attr_house_from_storage(_: &Context, value: u32) -> u32 {
        value.max(1)
    }
}

impl Customs for MailDialect {
    fn is_dutiable(self, ir: &Ir, op: Op) -> bool {
        op.is::<HaulOp>(ir)
    }
}

impl BlockNames for RoundOp {
    fn block_names(self, ir: &Ir, name: &mut dyn FnMut(Block, &str)) {
        for (&block, label) in
            self.streets(ir).blocks(ir).iter().zip(["", "high street", "bb0", "bb0"])
        {
            name(block, label);
        }
    }
}
