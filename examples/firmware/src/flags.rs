//! The twenty flags of a sensor node.

flagstone::flags! {
    /// The sensor node.
    // An MPU region is a power of two, aligned to its size.
    pub group Node, align(256);

    /// The name that the node announces.
    pub Name: &'static str = "node";
    /// The core's clock, in MHz.
    pub ClockMhz: u8 = 50, range(1..=50);
    /// Save the battery before all else.
    pub LowPower: bool = false;
    /// Start only what is needed to load new firmware.
    pub Recovery: bool = false;
    /// Reset when the main loop stalls.
    pub Watchdog: bool = true;
    /// How long a stall may last, in milliseconds.
    pub WatchdogMs: u16 = 2000, min(100);

    /// Write a log to the serial port.
    pub Console: bool = true;
    /// The speed of the serial port.
    pub Baud: u32 = 115_200, range(300..=921_600);
    /// How much to log, from 0 to 7.
    pub Loglevel: u8 = 4, max(7);
    /// Log errors only.
    pub Quiet: bool = false;
    /// Let a debugger halt the core.
    pub Debug: bool = false;
    /// Blink at each sample.
    pub Led: bool = true;

    /// Send samples by radio.
    pub Radio: bool = true;
    /// The IEEE 802.15.4 channel.
    pub Channel: u8 = 15, range(11..=26);
    /// The power of the transmitter, in dBm.
    pub TxPower: i8 = 0, range(-20..=8);
    /// Times to send a packet again.
    pub Retries: u8 = 3, max(15);
    /// Forward the packets of other nodes.
    pub Relay: bool = false;

    /// Samples in a second.
    pub SampleHz: u16 = 100, range(1..=1000);
    /// Samples to average into one reading.
    pub Average: u8 = 4, range(1..=64);
    /// Added to each raw sample.
    pub Offset: i16 = 0;

    rules {
        strong Recovery => Radio = false;
        strong Recovery => Console = true;
        strong Debug => Watchdog = false;
        strong !Radio => Relay = false;
        strong LowPower => ClockMhz.at_most(8);
        weak LowPower => Led = false;
        weak (LowPower && !Relay) => TxPower = -12;
        weak Quiet => Loglevel = 1;
    }
}

flagstone::registry!(pub Firmware: (Node), dialect(Kernel), store(flagstone::Inline<64, 24>));
