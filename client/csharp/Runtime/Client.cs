using System;
using Phalanx.Interop;
using static Phalanx.Interop.Native;

namespace Phalanx
{
    /// <summary>A peer or a thin client of a daemon. No call waits for the network.</summary>
    public abstract unsafe class Client : NativeObject
    {
        private static readonly Order.Receiver Submit = phalanx_client_order;

        private readonly Loan<Frame> frame;

        private protected Client(IntPtr handle)
            : base(handle, phalanx_client_close)
        {
            frame = new Loan<Frame>(OpenFrameHandle, opened => new Frame(opened));
        }

        /// <summary>As of the last poll, even if that threw.</summary>
        public ClientStatus Status { get; private set; } = new(default);

        /// <summary>The present frame, until the next poll or subscription.</summary>
        public Frame Frame => frame.Present;

        /// <summary>
        /// Takes in the news, and moves on by at most one tick or frame. Call it until it is false.
        /// </summary>
        /// <exception cref="PhalanxException">The connection has failed or was refused.</exception>
        public bool Poll()
        {
            MoveOn();
            var native = phalanx_client_status.Sized;
            ErrorCode code = phalanx_client_poll(Handle, &native);
            Status = new ClientStatus(native);
            Check(code);
            return Status.HasAdvanced;
        }

        /// <summary>The present frame, to keep until you dispose it.</summary>
        public Frame OpenFrame() => frame.OpenOwn();

        /// <returns>The sequence number of the notice that tells what became of it.</returns>
        public uint Give(in Order order) => order.GiveTo(Submit, Handle);

        public bool TryTakeNotice(out Notice notice)
        {
            var native = phalanx_notice.Sized;
            Check(phalanx_client_next_notice(Handle, &native));
            notice = Copied(new Notice(native));
            return notice.Kind != NoticeKind.None;
        }

        public void SetReady(bool isReady) =>
            Check(phalanx_client_set_ready(Handle, isReady ? 1 : 0));

        /// <summary>A notice brings the answer.</summary>
        public void SetPaused(bool isPaused) =>
            Check(phalanx_client_set_paused(Handle, isPaused ? 1 : 0));

        public void Subscribe(in Subscription subscription)
        {
            frame.End();
            phalanx_subscription native = subscription.ToNative();
            Check(phalanx_client_subscribe(Handle, &native));
        }

        public Seat GetSeat(int team)
        {
            var native = phalanx_seat.Sized;
            Check(phalanx_client_get_seat(Handle, team, &native));
            return Copied(new Seat(native));
        }

        /// <summary>It throws until the match has ended.</summary>
        public MatchResult GetResult()
        {
            var native = phalanx_result.Sized;
            Check(phalanx_client_get_result(Handle, &native));
            return Copied(new MatchResult(native));
        }

        internal override void MoveOn() => frame.End();

        private IntPtr OpenFrameHandle()
        {
            IntPtr opened;
            Check(phalanx_client_open_frame(Handle, &opened));
            return opened;
        }
    }
}
