//! A compiled file of kernels, and the ways to check it. Each panics at a fault.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::{Mutex, OnceLock};

use bytemuck::Pod;
use ods_opt::kernel::{self, Program};
use ods_opt::{spirv_abi, spirv_binary, spirv_vce, to_spirv};
use ods_runtime::prelude::*;

use crate::device::Device;

pub static DEVICE: OnceLock<Mutex<Device>> = OnceLock::new();

pub struct Binary(Program);

impl Binary {
    /// Compiles `text`, and has `spirv-val` check it for the oldest Vulkan that has its version.
    pub fn of(text: &str) -> Self {
        Self::after(text, |_, _| Ok(()))
    }

    /// As [`Binary::of`], once `pass` has run.
    pub fn after(text: &str, pass: impl FnOnce(Op, &mut Ir) -> Result) -> Self {
        Self::compiled(text, |module, ir| {
            pass(module, ir).and_then(|()| kernel::compile(ir, module))
        })
    }

    /// As [`Binary::of`], through `--convert-gpu-to-spirv` and the passes that follow it.
    pub fn by_passes(text: &str) -> Self {
        Self::compiled(text, |root, ir| {
            let mut program = kernel::compile(ir, root)?;
            program.kernels.iter_mut().for_each(|kernel| kernel.shapes = None);
            to_spirv::gpu::convert_gpu_to_spirv(root, ir, to_spirv::Options::default())?;
            let module = spirv_binary::only_module(ir, root)?;
            spirv_abi::lower_abi_attrs(module, ir)?;
            spirv_vce::update_vce(module, ir)?;
            Ok(Program { words: spirv_binary::serialize(ir, module)?, ..program })
        })
    }

    fn compiled(text: &str, compile: impl FnOnce(Op, &mut Ir) -> Result<Program>) -> Self {
        let mut context = Context::new();
        ods_opt::register_all(&mut context);
        let ir = &mut Ir::new(context);
        let program = ods_runtime::parse_source(ir, "kernel.mlir", text)
            .and_then(|module| compile(module, ir));
        let binary = Self(program.unwrap_or_else(|error| {
            panic!("{error} at {:?}", error.location().map(|at| at.display(ir)))
        }));
        let environment = match binary.0.words[1] >> 8 & 0xff {
            0 => "vulkan1.0",
            1..=3 => "vulkan1.1",
            _ => "vulkan1.2",
        };
        binary.through("spirv-val", &["--target-env", environment]);
        binary
    }

    /// What `spirv-dis` shows for the body of one kernel.
    pub fn instructions(&self, kernel: &str) -> String {
        let all = self.through("spirv-dis", &[]);
        let (_, rest) = all
            .split_once(&format!("%{kernel} = OpFunction "))
            .expect("the kernel is in the binary");
        rest.split("OpFunctionEnd").next().unwrap_or(rest).to_owned()
    }

    /// Runs a kernel in `groups` workgroups, and gives its buffers as it leaves them.
    pub fn run(&self, name: &str, groups: [u32; 3], buffers: &[&[u8]]) -> Buffers {
        let kernel = self
            .0
            .kernels
            .iter()
            .find(|kernel| kernel.name == name)
            .expect("the kernel is in the binary");
        let mut buffers: Vec<Vec<u8>> = buffers.iter().map(|bytes| bytes.to_vec()).collect();
        let mut device =
            DEVICE.get().expect("the device is open").lock().expect("no run has panicked");
        let outcome = device.run(&self.0.words, kernel, groups, &mut buffers);
        drop(device);
        outcome.unwrap_or_else(|error| panic!("{name} does not run: {error}"));
        Buffers(buffers)
    }

    /// What a tool of SPIR-V prints for the binary, which it must accept.
    fn through(&self, tool: &str, flags: &[&str]) -> String {
        let mut command = Command::new(tool);
        command
            .args(flags)
            .arg("-")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let output = command.spawn().and_then(|mut child| {
            child.stdin.take().expect("its input is a pipe").write_all(bytes(&self.0.words))?;
            child.wait_with_output()
        });
        let output = output.unwrap_or_else(|error| panic!("{tool} does not run: {error}"));
        assert!(output.status.success(), "{tool}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    }
}

pub struct Buffers(Vec<Vec<u8>>);

impl Buffers {
    pub fn get<T: Pod>(&self, index: usize) -> Vec<T> {
        bytemuck::pod_collect_to_vec(&self.0[index])
    }
}

pub fn bytes<T: Pod>(numbers: &[T]) -> &[u8] {
    bytemuck::cast_slice(numbers)
}

/// Whether `found` is within the relative `tolerance` of `expected`, or both are NaN.
pub fn is_close(found: f32, expected: f32, tolerance: f32) -> bool {
    found == expected
        || (found.is_nan() && expected.is_nan())
        || (expected.is_finite() && (found - expected).abs() <= tolerance * expected.abs())
}
