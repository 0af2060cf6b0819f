//! Builds instructions of three vendors, prints their bytes and text, and decodes them back.

use std::error::Error;

use isa_core::{Build, Instruction, Target};

type Outcome = Result<(), Box<dyn Error>>;

fn show<T: Target>(builder: impl Build<T>) -> Outcome {
    let built = Instruction::new(builder)?;
    let decoded = Instruction::decode(&built.bytes())?;
    assert_eq!(decoded, built);
    assert_eq!(format!("{built:#}").parse::<Instruction<T>>()?, built);
    println!("{:8} {:32} {decoded:#}", T::NAME, isa_harness::hex(&built.bytes()));
    Ok(())
}

fn refuse<T: Target>(builder: impl Build<T>) -> Outcome {
    println!("{:8} {:32} {}", T::NAME, "refused", Instruction::new(builder).err().ok_or("this should not build")?);
    Ok(())
}

fn rdna4() -> Outcome {
    use isa_gfx12::*;
    show::<Gfx1200>(s_load_b64(s![4:5], s![0:1]).offset(0x10).scope(Scope::Dev))?;
    show::<Gfx1200>(image_load(v![0:2], [v![4], v![5]], s![8:15]).dmask(0b0111).dim(Dim::D2))?;
    refuse::<Gfx1200>(image_load(v![0:2], [v![4], v![5]], s![8:15]).dmask(0b1111).dim(Dim::D2))?;

    // One builder, four encodings: the operands choose.
    let sum = Vgpr::new(7)?;
    show::<Gfx1200>(v_add_f32(sum, 1.0, v![2]))?;
    show::<Gfx1200>(v_add_f32(sum, 2.5, v![2]))?;
    show::<Gfx1200>(v_add_f32(sum, -v![1].abs(), s![4]).clamp())?;
    show::<Gfx1200>(v_add_f32(sum, v![1], v![2]).dpp(Dpp::row_shr(1)))?;
    refuse::<Gfx1200>(v_fma_f32(sum, 2.5, 3.5, v![2]))
}

fn gcn() -> Outcome {
    use isa_gfx9::*;
    let swapped = v_mov_b32(v![0], v![1]).dpp(Dpp::quad_perm([1, 0, 3, 2])).bound_ctrl();
    show::<Gfx803>(swapped)?;
    show::<Gfx900>(swapped)?;
    show::<Gfx900>(v_add_u32(v![0], v![1], v![2]).dpp(Dpp::row_bcast15()).row_mask(0b1010))
}

fn hopper() -> Outcome {
    use isa_sm90::*;
    let product =
        |into: Reg<4>, shape: HgmmaShape| hgmma(shape, Accumulator::F32, into, ur![4:7], RZ).control(Control::new(3));
    show::<Sm90a>(product(r![24:27], HgmmaShape::N8K16).group(GroupScoreboard::Gsb0))?;
    refuse::<Sm90a>(product(r![24:27], HgmmaShape::N16K16))
}

fn xe() -> Outcome {
    use isa_xe::*;
    let load = Message::load(Sfid::Ugm, AddressSize::A32, DataSize::D32).address_type(AddressType::Bti);
    show::<XeHpg>(send(Simd::S16, r![20:21], r![4:5], NULL, load).surface(Surface::table(3)).swsb(Swsb::token(0)))
}

fn main() -> Outcome {
    rdna4()?;
    gcn()?;
    hopper()?;
    xe()
}
