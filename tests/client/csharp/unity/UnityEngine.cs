// The declarations that the Unity sample uses. They show that it compiles against our package, and
// nothing about Unity.
using System;

namespace UnityEngine
{
    public sealed class Mesh
    {
    }

    public sealed class Material
    {
    }

    public struct Quaternion
    {
        public Quaternion(float x, float y, float z, float w) => throw new NotSupportedException();
    }

    public struct Vector3
    {
        public Vector3(float x, float y, float z) => throw new NotSupportedException();

        public static Vector3 one => new(1, 1, 1);
    }

    public struct Matrix4x4
    {
        public static Matrix4x4 TRS(Vector3 position, Quaternion rotation, Vector3 scale) =>
            throw new NotSupportedException();
    }

    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SerializeFieldAttribute : Attribute
    {
    }

    public class MonoBehaviour
    {
        public bool enabled { get; set; }
    }

    public static class Debug
    {
        public static void LogException(Exception exception) => throw new NotSupportedException();
    }

    public static class Graphics
    {
        public static void DrawMeshInstanced(
            Mesh mesh, int submeshIndex, Material material, Matrix4x4[] matrices, int count) =>
            throw new NotSupportedException();
    }
}
