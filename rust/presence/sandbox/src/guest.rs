//! One running behaviour.

use embive::interpreter::memory::SliceMemory;
use embive::interpreter::registers::{CPURegister, Registers};
use embive::interpreter::{Error, Interpreter, State};

use crate::calls::{self, GuestInput, GuestOutput};
use crate::program::Program;

/// What a guest may run in one frame.
pub const INSTRUCTIONS: u32 = 10_000;
/// In bytes, with its stack.
pub const MEMORY: usize = 16 << 10;
/// A call counts as this many instructions.
const CALL_COST: u32 = 20;

/// Why a guest has been stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// It has not ended its frame.
    #[error("it ran more than {INSTRUCTIONS} instructions in one frame")]
    Budget,
    /// Its stack has overflowed, or it has used an address that is not its own.
    #[error("it reached outside its 16 KiB of memory")]
    Memory,
    /// The number is not one of ours, or its argument is not.
    #[error("it made the forbidden call {0}")]
    Call(i32),
    /// It is waiting for an interrupt, or has run into something that is no instruction.
    #[error("it ran an illegal instruction near {0:#x}")]
    Instruction(u32),
    /// It has returned from `main`, or trapped.
    #[error("it ended")]
    Ended,
}

/// A program with its own registers and memory.
pub struct Guest {
    program: Program,
    memory: Box<[u8]>,
    counter: u32,
    registers: Registers,
    look: GuestOutput,
}

impl Guest {
    /// It begins in its first frame.
    pub fn new(program: Program) -> Self {
        Self {
            program,
            memory: vec![0; MEMORY].into(),
            counter: 0,
            registers: Registers::default(),
            look: GuestOutput::default(),
        }
    }

    /// Runs it until it waits for the next frame. After a fault it should be dropped.
    pub fn frame(&mut self, senses: &GuestInput) -> Result<GuestOutput, Fault> {
        let mut memory = SliceMemory::new(&self.program.0, &mut self.memory);
        let mut machine = Interpreter::new(&mut memory, 0);
        (machine.program_counter, machine.registers) = (self.counter, self.registers);
        let mut spent = 0;
        while spent < INSTRUCTIONS {
            spent += 1;
            match machine.step() {
                Ok(State::Running) => continue,
                Ok(State::Called) => spent += CALL_COST,
                Ok(State::Halted) => return Err(Fault::Ended),
                Err(Error::InvalidMemoryAddress(_) | Error::InvalidMemoryAccessLength(_)) => {
                    return Err(Fault::Memory);
                }
                Ok(State::Waiting) | Err(_) => {
                    return Err(Fault::Instruction(machine.program_counter));
                }
            }
            if machine.registers.cpu.get(CPURegister::A7 as u8) == Ok(calls::NEXT_FRAME) {
                (self.counter, self.registers) = (machine.program_counter, machine.registers);
                return Ok(self.look);
            }
            machine.syscall(&mut |number, &[a, b, c, ..], _| {
                calls::answer(number, [a, b, c], senses, &mut self.look)
                    .map(Ok)
                    .ok_or(Fault::Call(number))
            })?;
        }
        Err(Fault::Budget)
    }
}
