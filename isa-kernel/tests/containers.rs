//! Fatbins and offload bundles. The ignored tests need LLVM's and NVIDIA's tools.

use std::process::Command;

use isa_core::module::{Header, Module, Section};
use isa_harness::{Random, cuda, rows, tools, unhex};
use isa_kernel::container::{self, Kind};
use isa_kernel::elf::{self, Plan};

type Found = Vec<(Kind, String, Vec<u8>)>;

const PTX: &str = ".version 8.0\n.target sm_80\n.address_size 64\n.visible .entry k(.param .u32 a){ ret; }\n";
const BUNDLES: [&str; 5] = ["bundle", "bundle-1-zlib", "bundle-1-zstd", "bundle-2-zstd", "bundle-3-zstd"];

fn sample(name: &str) -> Vec<u8> {
    unhex(rows::<2>(include_str!("containers.tsv"), |row| row[0] == name)[0][1])
}

fn read(file: &[u8]) -> Result<Found, String> {
    let all = container::entries(file).map(|entry| {
        let entry = entry?;
        Ok((entry.kind(), entry.target().to_owned(), entry.bytes()?.into_owned()))
    });
    all.collect::<Result<_, isa_kernel::Error>>().map_err(|error| error.to_string())
}

fn bundled() -> Found {
    vec![
        (Kind::Host, "x86_64-unknown-linux-gnu".into(), vec![]),
        (Kind::Unknown, "gfx900".into(), b"first object ".into()),
        (Kind::Unknown, "gfx942:xnack-".into(), b"second object second object".into()),
    ]
}

fn host(sections: &[(&str, &[u8])]) -> Vec<u8> {
    let mut module = Module::new();
    module.sections.extend(sections.iter().map(|&(name, bytes)| Section { bytes: bytes.into(), ..Section::new(name) }));
    elf::write(module, Plan { header: Header { kind: 1, machine: 62, ..Header::default() }, ..Plan::default() })
        .unwrap()
}

fn changed(name: &str, at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = sample(name);
    file[at..at + bytes.len()].copy_from_slice(bytes);
    file
}

#[test]
fn bundles_of_every_version_are_read_alone_and_in_a_row() {
    for name in BUNDLES {
        assert!(container::is_container(&sample(name)));
        assert_eq!(read(&sample(name)), Ok(bundled()), "{name}");
    }
    for gap in [0, 77] {
        let row = BUNDLES.map(sample).join(&vec![0; gap][..]);
        assert_eq!(read(&row), Ok(vec![bundled(); 5].concat()));
    }
}

#[test]
fn fatbins_are_read_with_each_compression() {
    for (name, targets) in
        [("fatbin", "sm_90a"), ("fatbin-lz4", "sm_90a"), ("fatbin-zstd", "sm_90a"), ("joined", "sm_90a sm_100f")]
    {
        let found = read(&sample(name)).unwrap();
        assert_eq!(Vec::from_iter(found.iter().map(|(_, target, _)| &**target)).join(" "), targets);
        for (kind, _, bytes) in found {
            assert_eq!((kind, str::from_utf8(&bytes).unwrap().trim_end_matches('\0')), (Kind::Ptx, PTX), "{name}");
        }
    }
}

#[test]
fn a_host_file_embeds_them() {
    let file = host(&[
        (".hip_fatbin", &sample("bundle-3-zstd")),
        (".rodata", &sample("bundle")),
        (".nv_fatbin", &[sample("fatbin"), sample("fatbin-lz4")].concat()),
        ("__CLANG_OFFLOAD_BUNDLE__hip-amdgcn-amd-amdhsa-gfx906", b"\x7fELF"),
    ]);
    let found = read(&file).unwrap();
    assert_eq!(found[..3], bundled());
    let rest = Vec::from_iter(found[3..].iter().map(|(kind, target, _)| (*kind, &**target)));
    assert_eq!(rest, [(Kind::Ptx, "sm_90a"), (Kind::Ptx, "sm_90a"), (Kind::Object, "gfx906")]);
    assert!(container::is_container(&file));
    assert!(!container::is_container(&host(&[(".rodata", &sample("bundle"))])));
}

#[test]
fn what_is_not_supported_is_named() {
    for (file, cause) in [
        (changed("bundle-3-zstd", 4, &[4]), "at 0x0: version 4 of compressed bundles"),
        (changed("bundle-3-zstd", 6, &[2]), "the compression method 2"),
        (changed("fatbin-lz4", 57, &[0x10]), "at 0x60: the compression with the flags 0x1000"),
        (changed("bundle", 25, &[0x10]), "4,096 entries"),
        (changed("fatbin", 64, &[1]), "obfuscated"),
        (changed("fatbin-zstd", 72, &[0x57]), "gives 86 bytes, and its header says 87"),
        (changed("fatbin-zstd", 72, &[0x55]), "gives more bytes than its header says"),
        (changed("bundle", 32, &[0, 0, 0, 0, 0, 0, 0, 0, 0xf3]), "overlap"),
        (host(&[(".llvm.offloading", b"\x10\xff\x10\xad")]), "an LLVM offload binary"),
        ([sample("fatbin"), vec![7]].concat(), "at 0xb8: this is neither"),
    ] {
        let error = read(&file).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn sizes_are_limited_and_an_entry_waits_to_be_decompressed() {
    for (size, cause) in [(1_u64 << 40, "the limit is 2 GiB"), (1 << 30, "more than its limit")] {
        let file = changed("fatbin-zstd", 72, &size.to_le_bytes());
        let entry = container::entries(&file).next().unwrap().unwrap();
        assert_eq!(entry.target(), "sm_90a");
        assert!(entry.bytes().unwrap_err().message().contains(cause));
        assert!(read(&changed("bundle-3-zstd", 16, &size.to_le_bytes())).unwrap_err().contains(cause));
    }
    let twice = sample("fatbin-zstd").repeat(2);
    let fits = container::entries(&twice).limit(171).map(|entry| entry.unwrap().bytes().is_ok());
    assert_eq!(Vec::from_iter(fits), [true, false]);
}

#[test]
fn damage_gives_an_error_with_a_place() {
    let mut random = Random::seeded();
    let mut files =
        rows::<2>(include_str!("containers.tsv"), |_| true).into_iter().map(|row| unhex(row[1])).collect::<Vec<_>>();
    for file in &files {
        for len in 1..file.len() {
            let error = read(&file[..len]).expect_err("a file that is cut off");
            assert!(error.starts_with("at 0x"), "{error}");
        }
    }
    files.push(host(&[(".nv_fatbin", &sample("fatbin")), (".hip_fatbin", &sample("bundle"))]));
    for file in files.iter().cycle().take(3000) {
        let mut file = file.clone();
        let at = random.bits() as usize % file.len();
        file[at] = random.bits() as u8;
        let entries = Vec::from_iter(container::entries(&file).limit(1 << 16));
        assert!(entries.iter().rev().skip(1).all(Result::is_ok), "an error is the last item");
        entries.iter().flatten().for_each(|entry| drop(entry.bytes()));
    }
}

fn objects(file: &str) -> Vec<(String, Vec<u8>)> {
    let all = read(&std::fs::read(file).unwrap()).unwrap().into_iter();
    all.filter(|(kind, ..)| *kind == Kind::Object).map(|(_, target, bytes)| (target, bytes)).collect()
}

fn assert_agrees_with_cuobjdump(file: &str) {
    let directory = tools::file("cubins", "") + ".d";
    std::fs::create_dir_all(&directory).unwrap();
    let listed = tools::output(cuda::tool("cuobjdump").args(["-xelf", "all", file]).current_dir(&directory));
    let names = Vec::from_iter(listed.lines().filter_map(|line| Some(line.rsplit_once(": ")?.1)));
    let ours = objects(file);
    assert!(!names.is_empty() && names.len() == ours.len(), "{file}: {} and {}", names.len(), ours.len());
    for (name, (target, bytes)) in names.iter().zip(&ours) {
        assert!(name.ends_with(&format!(".{}.cubin", target.trim_end_matches('f'))), "{name} is for {target}");
        assert!(std::fs::read(format!("{directory}/{name}")).unwrap() == *bytes, "{name}");
    }
    println!("{file}: {} cubins agree", ours.len());
    std::fs::remove_dir_all(directory).unwrap();
}

/// `CUDA_LIBRARIES` may name more files, with colons between them.
#[test]
#[ignore = "needs ptxas, fatbinary and cuobjdump"]
fn cuobjdump_extracts_the_same_cubins() {
    let ptx = tools::file("k.ptx", PTX);
    let mut images = vec![format!("--image3=kind=ptx,sm=80,file={ptx}")];
    for chip in ["100f", "80", "120", "90a"] {
        let cubin = tools::file("k.cubin", "");
        cuda::run("ptxas", &["-arch", &format!("sm_{chip}"), "-o", &cubin], &ptx);
        images.push(format!("--image3=kind=elf,sm={chip},file={cubin}"));
    }
    for mode in ["none", "speed", "size", "size --concat"] {
        let fatbin = tools::file("k.fatbin", "");
        let options = format!("--compress-all --compress-mode={mode}");
        tools::output(cuda::tool("fatbinary").arg(format!("--create={fatbin}")).args(options.split(' ')).args(&images));
        assert_agrees_with_cuobjdump(&fatbin);
    }
    std::env::var("CUDA_LIBRARIES").iter().flat_map(|all| all.split(':')).for_each(assert_agrees_with_cuobjdump);
}

#[test]
#[ignore = "needs clang-22 and clang-offload-bundler-22"]
fn the_bundler_extracts_the_same_objects() {
    let source = r#"struct dim3 { unsigned x, y, z; };
        extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
        extern "C" __attribute__((global)) void k(int *p) { *p = 1; }"#;
    let source = tools::file("k.hip", source);
    let chips = ["gfx900", "gfx942:xnack-"];
    for compression in ["--no-offload-compress", "--offload-compress"] {
        let compile = |options: &[&str]| {
            let output = tools::file("k.o", "");
            let mut clang = Command::new("clang-22");
            clang.args(["-nogpulib", "-nogpuinc", "-O2", "-c", "-fuse-cuid=none", compression, &source, "-o", &output]);
            tools::output(clang.args(chips.map(|chip| format!("--offload-arch={chip}"))).args(options));
            output
        };
        let bundle = compile(&["--offload-device-only"]);
        let expected = chips.map(|chip| {
            let output = tools::file("k.hsaco", "");
            let id = format!("--targets=hipv4-amdgcn-amd-amdhsa--{chip}");
            let files = [format!("--input={bundle}"), format!("--output={output}")];
            tools::output(Command::new("clang-offload-bundler-22").args(["--unbundle", "--type=o", &id]).args(files));
            (chip.to_owned(), std::fs::read(output).unwrap())
        });
        assert!(objects(&bundle) == expected && objects(&compile(&[])) == expected, "{compression}");
    }
}
