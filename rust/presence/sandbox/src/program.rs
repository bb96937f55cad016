//! A behaviour's file, checked and made ready for the emulator.

use std::sync::Arc;

use elf::ElfBytes;
use elf::abi::{EM_RISCV, SHF_ALLOC, SHF_EXECINSTR};
use elf::endian::LittleEndian;
use elf::file::Class;
use elf::section::SectionHeader;
use embive::transpiler::{self, transpile_elf};

/// The limit on the whole file, with any debugging information.
pub const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_CODE_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 256;
const MAX_ALIGNMENT: u64 = 4096;

/// Code and constants, which any number of guests can share.
#[derive(Clone)]
pub struct Program(pub(crate) Arc<[u8]>);

impl Program {
    /// Reads an RV32IMAC executable. An error is the cause, in lower case.
    pub fn load(file: &[u8]) -> Result<Self, String> {
        check(file)?;
        let mut code = vec![0; MAX_CODE_BYTES];
        match transpile_elf(file, &mut code) {
            Ok(length) => Ok(Self(code[..length].into())),
            Err(transpiler::Error::BufferTooSmall) => {
                Err("its code and data are over 64 KiB".into())
            }
            Err(transpiler::Error::InvalidInstruction(word)) => {
                Err(format!("its instruction {word:#010x} is not in RV32IMAC"))
            }
            Err(error) => Err(format!("it is damaged: {error}")),
        }
    }
}

/// The emulator trusts a file's sizes and alignments, and would panic on wild ones.
fn check(file: &[u8]) -> Result<(), String> {
    if file.len() > MAX_FILE_BYTES {
        return Err("it is over 1 MiB".into());
    }
    let elf = ElfBytes::<LittleEndian>::minimal_parse(file)
        .map_err(|_| "it is not a little-endian ELF file")?;
    if (elf.ehdr.e_machine, elf.ehdr.class) != (EM_RISCV, Class::ELF32) {
        return Err("it is not for 32-bit RISC-V".into());
    } else if elf.ehdr.e_entry != 0 {
        return Err("it does not begin at address 0; build it with `cargo xtask behaviour`".into());
    }
    let (sections, segments) = elf
        .section_headers()
        .zip(elf.segments())
        .ok_or("it is not linked")?;
    let is_sound = |section: SectionHeader| {
        let has = |flag: u32| section.sh_flags & u64::from(flag) != 0;
        let is_whole = || {
            elf.section_data(&section)
                .is_ok_and(|(code, _)| ends_cleanly(code))
        };
        !has(SHF_ALLOC)
            || ((1..=MAX_ALIGNMENT).contains(&section.sh_addralign)
                && fits(section.sh_addr, section.sh_size)
                && (!has(SHF_EXECINSTR) || is_whole()))
    };
    let segments_fit = (segments.iter()).all(|it| fits(it.p_vaddr.max(it.p_paddr), it.p_memsz));
    let are_few = sections.len().max(segments.len()) <= MAX_HEADERS;
    match are_few && segments_fit && sections.iter().all(is_sound) {
        true => Ok(()),
        false => Err("it is damaged: a section is out of bounds".into()),
    }
}

/// Whether it ends within 32 bits, however it is aligned.
fn fits(address: u64, size: u64) -> bool {
    address + size + MAX_ALIGNMENT <= u32::MAX.into()
}

/// An instruction has four bytes if its two lowest bits are set, and otherwise two.
fn ends_cleanly(code: &[u8]) -> bool {
    let mut at = 0;
    while let Some(byte) = code.get(at) {
        at += if byte & 3 == 3 { 4 } else { 2 };
    }
    at == code.len()
}
