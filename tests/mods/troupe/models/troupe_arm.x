xof 0303txt 0032
// A strip 4 wide and 20 high, facing -z. Its upper half is the bone Hand, which turns a quarter
// around z by frame 10, and has risen by 10 more at frame 20.
Frame Root {
  FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;; }
  Frame Hand {
    FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 0,10,0,1;; }
  }
  Mesh {
    8;
    -2;10;0;, 2;10;0;, 2;0;0;, -2;0;0;,
    -2;20;0;, 2;20;0;, 2;10;0;, -2;10;0;;
    2;
    4;0,1,2,3;, 4;4,5,6,7;;
    MeshNormals {
      1;
      0;0;-1;;
      2;
      4;0,0,0,0;, 4;0,0,0,0;;
    }
    MeshTextureCoords {
      8;
      0;0.5;, 1;0.5;, 1;1;, 0;1;,
      0;0;, 1;0;, 1;0.5;, 0;0.5;;
    }
    SkinWeights {
      "Root";
      4;
      0,1,2,3;
      1,1,1,1;
      1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1;;
    }
    SkinWeights {
      "Hand";
      4;
      4,5,6,7;
      1,1,1,1;
      1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-10,0,1;;
    }
  }
}
AnimationSet Wave {
  Animation {
    { Hand }
    AnimationKey {
      0;
      2;
      0;4;1,0,0,0;;,
      10;4;0.70710678,0,0,-0.70710678;;;
    }
    AnimationKey {
      2;
      3;
      0;3;0,10,0;;,
      10;3;0,10,0;;,
      20;3;0,20,0;;;
    }
  }
}
