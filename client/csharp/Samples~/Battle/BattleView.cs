using System;
using UnityEngine;

namespace Phalanx.Samples
{
    /// <summary>Draws every living unit of a daemon's match as one mesh, a metre to a unit.</summary>
    public sealed class BattleView : MonoBehaviour
    {
        private const int MostInstancesInACall = 1023;
        private const float MetresPerCm = 0.01f;

        private readonly Matrix4x4[] matrices = new Matrix4x4[MostInstancesInACall];

        [SerializeField] private string address = "127.0.0.1:7777";
        [SerializeField] private Mesh mesh = null!;
        [SerializeField] private Material instancedMaterial = null!;

        private ThinClient client = null!;
        private bool hasFrame;

        private void OnEnable()
        {
            client = new ThinClient(new ClientOptions(address));
            hasFrame = false;
        }

        // The editor keeps the library loaded, so a client would outlive play mode.
        private void OnDisable() => client?.Dispose();

        private void Update()
        {
            try
            {
                while (client.Poll())
                {
                    hasFrame = true;
                }
            }
            catch (PhalanxException error)
            {
                Debug.LogException(error);
                enabled = false;
                return;
            }
            for (int number = 0; hasFrame && number < client.Frame.Info.AgentBatchCount; number++)
            {
                Draw(client.Frame.GetAgents(number));
            }
        }

        private void Draw(AgentBatch batch)
        {
            ReadOnlySpan<bool> hidden = batch.Hidden;
            ReadOnlySpan<AgentParameters> agents = batch.DynamicParameters;
            var locations = batch.Transforms.Location;
            var orientations = batch.Transforms.Orientation;
            int count = 0;
            for (int slot = 0; slot < batch.SlotCount; slot++)
            {
                if (!hidden[slot] && agents[slot].Pose != AgentPose.Dead)
                {
                    // Swapping y and z puts y up, and mirrors the axes into Unity's left hand.
                    var at = locations[slot] * MetresPerCm;
                    var turn = orientations[slot];
                    matrices[count++] = Matrix4x4.TRS(
                        new Vector3(at.X, at.Z, at.Y),
                        new Quaternion(-turn.X, -turn.Z, -turn.Y, turn.W),
                        Vector3.one);
                }
                if (count == matrices.Length || (count > 0 && slot == batch.SlotCount - 1))
                {
                    Graphics.DrawMeshInstanced(mesh, 0, instancedMaterial, matrices, count);
                    count = 0;
                }
            }
        }
    }
}
