//! Runs one entry point on a Vulkan device, with buffers that the host can map.
#![allow(unsafe_code, reason = "Vulkan is a C interface")]

use std::error::Error;
use std::ffi::CString;

use ash::{Entry, vk};
use ods_opt::kernel::{Binding, Kernel};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// A device with all its features on. It lives as long as the process.
pub struct Device {
    pub name: String,
    device: ash::Device,
    queue_family: u32,
    memory: vk::PhysicalDeviceMemoryProperties,
    /// Keeps the loader's library loaded.
    _entry: Entry,
}

impl Device {
    /// The first device that has Vulkan 1.2 and can compute.
    pub fn open() -> Result<Self> {
        // SAFETY: each handle comes from the instance that it is used with, and none is destroyed.
        unsafe {
            let entry = Entry::load()?;
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_2);
            let instance = entry.create_instance(
                &vk::InstanceCreateInfo::default().application_info(&application),
                None,
            )?;
            let usable = instance.enumerate_physical_devices()?.into_iter().find_map(|physical| {
                let properties = instance.get_physical_device_properties(physical);
                let families = instance.get_physical_device_queue_family_properties(physical);
                let family = families
                    .iter()
                    .position(|family| family.queue_flags.contains(vk::QueueFlags::COMPUTE))?;
                (properties.api_version >= vk::API_VERSION_1_2).then_some((
                    physical,
                    properties,
                    family as u32,
                ))
            });
            let (physical, properties, queue_family) = usable.ok_or("no device has Vulkan 1.2")?;
            let (mut of_1_1, mut of_1_2) = (
                vk::PhysicalDeviceVulkan11Features::default(),
                vk::PhysicalDeviceVulkan12Features::default(),
            );
            let mut features = vk::PhysicalDeviceFeatures2::default()
                .push_next(&mut of_1_1)
                .push_next(&mut of_1_2);
            instance.get_physical_device_features2(physical, &mut features);
            let queues = [vk::DeviceQueueCreateInfo::default()
                .queue_family_index(queue_family)
                .queue_priorities(&[1.0])];
            let info = vk::DeviceCreateInfo::default()
                .queue_create_infos(&queues)
                .push_next(&mut features);
            Ok(Self {
                name: properties.device_name_as_c_str()?.to_string_lossy().into_owned(),
                device: instance.create_device(physical, &info, None)?,
                queue_family,
                memory: instance.get_physical_device_memory_properties(physical),
                _entry: entry,
            })
        }
    }

    /// Runs `kernel` of the valid binary `words` in `groups` workgroups. `buffers` has the bytes of each
    /// argument and then those of any shapes, and gets what the kernel leaves there.
    pub fn run(
        &mut self,
        words: &[u32],
        kernel: &Kernel,
        groups: [u32; 3],
        buffers: &mut [Vec<u8>],
    ) -> Result {
        let places: Vec<Binding> = kernel.arguments.iter().copied().chain(kernel.shapes).collect();
        if places.len() != buffers.len() || places.iter().any(|place| place.set != 0) {
            return Err(format!("{} buffers do not fit {places:?}", buffers.len()).into());
        }
        let (device, kind) = (&self.device, vk::DescriptorType::STORAGE_BUFFER);
        // SAFETY: `&mut self` keeps the queue to this call. Each mapping has the length of its bytes, and is
        // read after the queue is idle. Objects are destroyed last; an error only leaks them.
        unsafe {
            let slot = |place: &Binding| {
                vk::DescriptorSetLayoutBinding::default()
                    .binding(place.binding)
                    .descriptor_type(kind)
                    .descriptor_count(1)
                    .stage_flags(vk::ShaderStageFlags::COMPUTE)
            };
            let slots: Vec<_> = places.iter().map(slot).collect();
            let set_layouts = [device.create_descriptor_set_layout(
                &vk::DescriptorSetLayoutCreateInfo::default().bindings(&slots),
                None,
            )?];
            let layout = device.create_pipeline_layout(
                &vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts),
                None,
            )?;
            let pipeline = self.pipeline(words, &kernel.name, layout)?;
            let sizes = [vk::DescriptorPoolSize { ty: kind, descriptor_count: slots.len() as u32 }];
            let pool = device.create_descriptor_pool(
                &vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes),
                None,
            )?;
            let sets = device.allocate_descriptor_sets(
                &vk::DescriptorSetAllocateInfo::default()
                    .descriptor_pool(pool)
                    .set_layouts(&set_layouts),
            )?;
            let mut mapped = Vec::new();
            for (place, bytes) in places.iter().zip(&*buffers) {
                let (buffer, memory, address) = self.buffer(bytes)?;
                let range =
                    [vk::DescriptorBufferInfo::default().buffer(buffer).range(vk::WHOLE_SIZE)];
                let write =
                    vk::WriteDescriptorSet::default().dst_set(sets[0]).dst_binding(place.binding);
                device.update_descriptor_sets(
                    &[write.descriptor_type(kind).buffer_info(&range)],
                    &[],
                );
                mapped.push((buffer, memory, address));
            }
            self.submit(|commands| {
                device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
                device.cmd_bind_descriptor_sets(
                    commands,
                    vk::PipelineBindPoint::COMPUTE,
                    layout,
                    0,
                    &sets,
                    &[],
                );
                device.cmd_dispatch(commands, groups[0], groups[1], groups[2]);
            })?;
            for ((buffer, memory, address), bytes) in mapped.into_iter().zip(buffers) {
                address.copy_to(bytes.as_mut_ptr(), bytes.len());
                device.destroy_buffer(buffer, None);
                device.free_memory(memory, None);
            }
            device.destroy_descriptor_pool(pool, None);
            device.destroy_pipeline(pipeline, None);
            device.destroy_pipeline_layout(layout, None);
            device.destroy_descriptor_set_layout(set_layouts[0], None);
        }
        Ok(())
    }

    fn pipeline(
        &self,
        words: &[u32],
        entry_point: &str,
        layout: vk::PipelineLayout,
    ) -> Result<vk::Pipeline> {
        let name = CString::new(entry_point)?;
        // SAFETY: the binary is valid, and a pipeline does not need its module once it is made.
        unsafe {
            let module = self
                .device
                .create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)?;
            let stage = vk::PipelineShaderStageCreateInfo::default()
                .stage(vk::ShaderStageFlags::COMPUTE)
                .module(module)
                .name(&name);
            let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
            let pipelines =
                self.device.create_compute_pipelines(vk::PipelineCache::null(), &[info], None);
            self.device.destroy_shader_module(module, None);
            Ok(pipelines.map_err(|(_, error)| error)?[0])
        }
    }

    /// A mapped buffer of whole words that starts with `bytes`.
    fn buffer(&self, bytes: &[u8]) -> Result<(vk::Buffer, vk::DeviceMemory, *mut u8)> {
        let size = bytes.len().next_multiple_of(4) as u64;
        let wanted = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        // SAFETY: the memory is mapped whole, and is at least as long as `bytes`.
        unsafe {
            let info = vk::BufferCreateInfo::default()
                .size(size)
                .usage(vk::BufferUsageFlags::STORAGE_BUFFER);
            let buffer = self.device.create_buffer(&info, None)?;
            let needs = self.device.get_buffer_memory_requirements(buffer);
            let mut types = (0..).zip(self.memory.memory_types_as_slice());
            let found = types.find(|(index, ty)| {
                needs.memory_type_bits >> index & 1 == 1 && ty.property_flags.contains(wanted)
            });
            let (index, _) = found.ok_or("the host can map no memory")?;
            let info = vk::MemoryAllocateInfo::default()
                .allocation_size(needs.size)
                .memory_type_index(index);
            let memory = self.device.allocate_memory(&info, None)?;
            self.device.bind_buffer_memory(buffer, memory, 0)?;
            let address = self
                .device
                .map_memory(memory, 0, vk::WHOLE_SIZE, vk::MemoryMapFlags::empty())?
                .cast::<u8>();
            address.copy_from(bytes.as_ptr(), bytes.len());
            Ok((buffer, memory, address))
        }
    }

    /// Runs the commands of `record`, and waits until the host can read what they wrote.
    fn submit(&self, record: impl FnOnce(vk::CommandBuffer)) -> Result {
        let device = &self.device;
        // SAFETY: the pool is this call's own, and is destroyed once the queue is idle.
        unsafe {
            let pool = device.create_command_pool(
                &vk::CommandPoolCreateInfo::default().queue_family_index(self.queue_family),
                None,
            )?;
            let commands = device.allocate_command_buffers(
                &vk::CommandBufferAllocateInfo::default()
                    .command_pool(pool)
                    .command_buffer_count(1),
            )?;
            device.begin_command_buffer(commands[0], &vk::CommandBufferBeginInfo::default())?;
            record(commands[0]);
            let written = vk::MemoryBarrier::default()
                .src_access_mask(vk::AccessFlags::SHADER_WRITE)
                .dst_access_mask(vk::AccessFlags::HOST_READ);
            let (from, to) = (vk::PipelineStageFlags::COMPUTE_SHADER, vk::PipelineStageFlags::HOST);
            device.cmd_pipeline_barrier(
                commands[0],
                from,
                to,
                vk::DependencyFlags::empty(),
                &[written],
                &[],
                &[],
            );
            device.end_command_buffer(commands[0])?;
            let queue = device.get_device_queue(self.queue_family, 0);
            device.queue_submit(
                queue,
                &[vk::SubmitInfo::default().command_buffers(&commands)],
                vk::Fence::null(),
            )?;
            device.queue_wait_idle(queue)?;
            device.destroy_command_pool(pool, None);
        }
        Ok(())
    }
}
