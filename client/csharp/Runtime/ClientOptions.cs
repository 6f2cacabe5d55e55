using System;
using System.Collections.Generic;
using Phalanx.Interop;

namespace Phalanx
{
    public sealed unsafe class ClientOptions
    {
        /// <param name="address">The daemon's HOST:PORT, or tls://HOST:PORT.</param>
        public ClientOptions(string address)
        {
            Address = address;
        }

        internal delegate ErrorCode Connector(phalanx_client_options* options, IntPtr* client);

        public string Address { get; }

        /// <summary>What the daemon's logs and other players call this client.</summary>
        public string? Name { get; set; }

        public string? Token { get; set; }

        /// <summary>None: a spectator, or the seats that the token names.</summary>
        public IList<string> Seats { get; } = new List<string>();

        /// <summary>That a peer simulates on, or <see cref="Library.AllCpus"/>. 0: one.</summary>
        public int Threads { get; set; }

        /// <summary>Play waits for <see cref="Client.SetReady"/>.</summary>
        public bool StartsUnready { get; set; }

        /// <summary>No jitter buffer: show everything as soon as it comes.</summary>
        public bool IsUnbuffered { get; set; }

        public Subscription Subscription { get; set; }

        /// <summary>
        /// A PEM file of the authorities that a tls:// daemon's certificate may come from. With
        /// neither this nor <see cref="CaPem"/>, the system's are trusted.
        /// </summary>
        public string? CaFile { get; set; }

        /// <summary>The text of such a file.</summary>
        public string? CaPem { get; set; }

        /// <summary>
        /// After a lost connection, take the seats back and send the orders that never arrived.
        /// </summary>
        public bool Reconnects { get; set; }

        /// <summary>How long each reconnection may take, up to a day. Zero: a minute.</summary>
        public TimeSpan ReconnectTimeout { get; set; }

        internal IntPtr Connect(Connector connect)
        {
            Native.CheckVersion();
            using var texts = new TextArguments();
            phalanx_subscription subscription = Subscription.ToNative();
            var native = phalanx_client_options.Sized;
            native.flags = (uint)((StartsUnready ? ClientFlags.Unready : 0)
                | (IsUnbuffered ? ClientFlags.Unbuffered : 0)
                | (Reconnects ? ClientFlags.Reconnect : 0));
            native.address = texts.Add(Address);
            native.name = texts.Add(Name);
            native.token = texts.Add(Token);
            native.seats = texts.Add(Seats, out native.seat_count);
            native.threads = Threads;
            native.subscription = &subscription;
            native.ca_file = texts.Add(CaFile);
            native.ca_pem = texts.Add(CaPem);
            native.reconnect_timeout_ms =
                checked((uint)Math.Ceiling(ReconnectTimeout.TotalMilliseconds));
            IntPtr client;
            Native.Check(connect(&native, &client));
            return client;
        }
    }
}
